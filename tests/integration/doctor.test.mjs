// Programs that hold the loop up do so in virtual time, where a busy machine cannot change it.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript, scratchFolder, startGyre } from '../support/gyre.mjs';
import { printed } from '../support/trace.mjs';

const SPIN = 'function spin(ms) { for (const end = Date.now() + ms; Date.now() < end; ); }';
// Real time counts too, so only what is far past the threshold must be a finding.
const SLOW = ['--virtual-time', '--threshold', '400'];
const NEVER_SLOW = ['--threshold', '60000'];

function withSummary({ stdout, stderr, code }) {
  const report = JSON.parse(stdout);
  const found = report.findings.map(({ location, kind, label }) => `${location} ${kind} ${label}`);
  assert.equal(code, found.length ? 1 : 0, stderr);
  return { ...report, found, stderr };
}

async function examine(text, args, options) {
  return withSummary(await runScript(text, { args: ['doctor', '--json', ...args], ...options }));
}

/** Presses Ctrl-C once the program has printed "ready". */
async function examineAtCtrlC(t, text, { name = 'main.js', files, args = [] } = {}) {
  const cwd = scratchFolder(t, { ...files, [name]: text });
  const child = startGyre(['doctor', '--json', ...NEVER_SLOW, ...args, name], { cwd });
  await printed(child, 'ready');
  child.kill('SIGINT');
  return withSummary(await child.result);
}

describe('what holds the loop up', { concurrency: 2 }, () => {
  for (const host of ['node', 'node10', 'browser']) {
    test(`a long task, on ${host}`, async () => {
      const text = `${SPIN}\nsetTimeout(() => spin(1));\nsetTimeout(() => spin(800), 5);`;
      const { found, findings, loopDelay } = await examine(text, [...SLOW, '--host', host]);
      assert.deepEqual(found, ['main.js:1 long-task setTimeout']);
      assert.equal(findings[0].origin.location, 'main.js:3');
      assert.ok(findings[0].duration >= 799 && loopDelay.max >= 799);
      assert.ok(loopDelay.p50 < loopDelay.p90 && loopDelay.p90 < loopDelay.p99);
    });
  }

  test('the threshold is 50 ms unless it is set, and the report is plain text', async () => {
    const text = `${SPIN}\nsetTimeout(() => spin(60));\nconsole.log('mine');`;
    const { stdout, code } = await runScript(text, { args: ['doctor', '--virtual-time'] });
    assert.equal(code, 1);
    assert.match(stdout, /^mine\n/);
    assert.match(
      stdout,
      /^main\.js:1: a task \(setTimeout\) blocked the loop for \d+ ms\n {4}The task comes from main\.js:2\.\n {4}Split the work/m,
    );
    assert.match(stdout, /^Loop delay: p50 .* p90 .* p99 .* max [\d.]+ ms\.\n\d findings?\.\n$/m);
    assert.deepEqual((await examine(text, ['--virtual-time', ...NEVER_SLOW])).found, []);
  });

  test("time in a package is blamed on the program's call", async () => {
    const { found } = await examine(
      `const spin = require('spin');\nsetImmediate(() => {\n  spin(800);\n});`,
      SLOW,
      { files: { 'node_modules/spin/index.js': `module.exports = ${SPIN}` } },
    );
    assert.deepEqual(found, ['main.js:3 long-task setImmediate']);
  });

  test('blocking calls, from callbacks only', async () => {
    const { found, findings } = await examine(
      `const fs = require('fs');
       fs.readFileSync(__filename);
       setTimeout(() => {
         for (const _ of 'abc') fs.statSync(__filename);
         require('child_process').execSync('true');
         Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
         require('zlib').gzipSync('');
         require('./late');
       });
       process.on('exit', () => fs.existsSync('.'));`,
      NEVER_SLOW,
      { files: { 'late.js': `require('fs').readFileSync(__filename);` } },
    );
    assert.deepEqual(found, [
      'main.js:4 blocking-call fs.statSync',
      'main.js:5 blocking-call child_process.spawnSync',
      'main.js:6 blocking-call Atomics.wait',
      'main.js:7 blocking-call zlib.*Sync',
    ]);
    assert.equal(findings[0].count, 3);
  });

  for (const [label, next] of Object.entries({
    microtask: 'Promise.resolve().then(again)',
    tick: 'process.nextTick(again)',
  })) {
    test(`a chain of ${label}s`, async () => {
      const text = `const end = Date.now() + 800;
        function again() { for (let i = 0; i < 50; i++) Date.now(); if (Date.now() < end) ${next}; }
        setTimeout(again);`;
      assert.deepEqual((await examine(text, SLOW)).found, [`main.js:2 starvation ${label}`]);
    });
  }

  for (const [text, finding] of Object.entries({
    'for (;;) Object();': 'long-task script',
    '(async () => { for (;;) await 0; })();': 'starvation microtask',
  })) {
    test(`a program that hangs is stopped: ${text}`, async () => {
      const args = ['--virtual-time', '--hang-limit', '2', '--threshold', '300'];
      const { found, findings, ending } = await examine(`\n${text}`, args);
      assert.deepEqual([found, ending], [[`main.js:2 ${finding}`], 'hung']);
      assert.equal(findings[0].endless, true);
    });
  }
});

describe('what keeps the process alive', { concurrency: 2 }, () => {
  test('at --time-limit, without what is cleared or unreferenced', async () => {
    const { found, findings, ending } = await examine(
      `setInterval(() => {}, 1e6);
       setInterval(() => {}, 10).unref();
       clearTimeout(setTimeout(() => {}, 1e6));
       for (let i = 0; i < 5000; i++) setTimeout(() => {}, 1e6);
       require('net').createServer().listen(0).unref();
       process.on('SIGUSR2', () => {});`,
      ['--time-limit', '1.5', ...NEVER_SLOW],
    );
    assert.deepEqual(found, [
      'main.js:1 keeps-alive setInterval',
      'main.js:4 keeps-alive setTimeout',
    ]);
    assert.deepEqual([findings[1].count, ending], [5000, 'interrupted']);
  });

  test('at Ctrl-C: servers, sockets, children, workers, ports and watchers', async (t) => {
    const { found, findings } = await examineAtCtrlC(
      t,
      `const { Worker } = require('worker_threads'), http = require('http');
       const server = http.createServer(() => ++requests === 2 && console.log('ready'));
       server.listen(0, '127.0.0.1', () => {
         http.get('http://127.0.0.1:' + server.address().port);
         fetch('http://127.0.0.1:' + server.address().port);
       });
       require('child_process').spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
       new Worker('setInterval(() => {}, 1e6)', { eval: true });
       new Worker('setInterval(() => {}, 1e6)', { eval: true }).unref();
       new MessageChannel().port1.onmessage = () => {};
       require('fs').watch('.');
       let requests = 0;`,
    );
    assert.deepEqual(found.map((line) => line.replace(/main.js:| keeps-alive/g, '')).sort(), [
      ...['10 MessagePort', '11 fs.watch', '3 HTTP connection', '3 server.listen'],
      ...['4 HTTP connection', '5 HTTP connection', '5 fetch', '7 child process', '8 Worker'],
    ]);
    assert.equal(new Set(findings.map(({ advice }) => advice)).size, 7);
  });

  test('in a page', async (t) => {
    const { found } = await examineAtCtrlC(
      t,
      `<button onclick="0"></button>
       <script>
         addEventListener('resize', () => {});
         setInterval(() => {}, 1e6);
         (function draw() { requestAnimationFrame(draw); })();
         new Worker('worker.js').onmessage = () => console.log('ready');
       </script>`,
      { name: 'page.html', files: { 'worker.js': 'setInterval(() => {}, 1e6); postMessage(0);' } },
    );
    assert.deepEqual(found.sort(), [
      'page.html:4 keeps-alive setInterval',
      'page.html:5 keeps-alive the next frame',
      'page.html:6 keeps-alive a busy Worker',
    ]);
  });

  for (const host of ['node', 'node10', 'browser']) {
    test(`an interval has the delay that was asked for, on ${host}`, async (t) => {
      const text = `let n = 0; setInterval(() => ++n === 10 && console.log('ready'), 2);`;
      const { findings } = await examineAtCtrlC(t, text, { args: ['--host', host] });
      assert.match(findings[0].message, /^setInterval \(timer, 2 ms\)/);
    });
  }

  test('a call that never returns', async () => {
    const text = `\nAtomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
    const { found } = await examine(text, ['--time-limit', '1.5']);
    assert.ok(found.includes('main.js:2 blocking-call Atomics.wait'), found.join());
  });
});

describe('a promise that can never settle', { concurrency: 2 }, () => {
  const NEVER = 'new Promise(() => {})';
  for (const [what, [text, finding]] of Object.entries({
    'is found at the innermost await': [
      `async function inner() {\n await ${NEVER};\n}\n(async () => { await inner(); })();`,
      'main.js:2 never-settles await',
    ],
    'is found at its then': [
      `${NEVER}\n.then(() => {})\n.then(() => {});`,
      'main.js:2 never-settles then',
    ],
    'is found although its resolve is kept': [
      `(async () => {\n await new Promise((wake) => (globalThis.wake = wake)); })();`,
      'main.js:2 never-settles await',
    ],
    'is found when it is returned': [
      `async function inner() { await new Promise(setImmediate); return ${NEVER}; }
       (async () => { await inner(); })();`,
      'main.js:2 never-settles await',
    ],
    "is found at the program's await of a built-in function": [
      `const events = require('events');\n(async () => { await events.once(new events(), 'x'); })();`,
      'main.js:2 never-settles await',
    ],
  })) {
    test(what, async () => assert.deepEqual((await examine(text, NEVER_SLOW)).found, [finding]));
  }

  test('comes before the sockets that it keeps open', async (t) => {
    const { found } = await examineAtCtrlC(
      t,
      `const server = require('http').createServer(async () => {
         await ${NEVER.replace('{}', "setImmediate(console.log, 'ready')")};
       });
       server.listen(0, '127.0.0.1', async () => {
         await fetch('http://127.0.0.1:' + server.address().port);
       });`,
    );
    assert.equal(found[0], 'main.js:2 never-settles await');
    assert.ok(found.length > 1 && found.slice(1).every((line) => line.includes('keeps-alive')));
  });

  test('is not one that a user may yet settle', async () => {
    const text = `(async () => { await new Promise((wake) => (onclick = wake)); })();
      (async () => { await ${NEVER}; })();`;
    const { found } = await examine(text, [...NEVER_SLOW, '--host', 'browser']);
    assert.deepEqual(found, ['main.js:2 never-settles await']);
  });
});

describe('an error is a finding', { concurrency: 2 }, () => {
  for (const host of ['node', 'browser']) {
    for (const [text, label] of Object.entries({
      'let let;': 'load',
      'setTimeout(() => null.x);': 'uncaught',
      'Promise.reject(new Error());': 'uncaught',
    })) {
      test(`${text} on ${host}`, async () => {
        const { found } = await examine(`\n${text}`, [...NEVER_SLOW, '--host', host]);
        assert.deepEqual(found, [`main.js:2 error ${label}`]);
      });
    }
  }
});

describe('a healthy program has no finding', { concurrency: 2 }, () => {
  for (const [what, text] of Object.entries({
    'waits for a long time': `setTimeout(() => {}, 1e6);`,
    'works in small tasks': `${SPIN} let n = 200; (function next() { spin(5); if (n--) setImmediate(next); })();`,
    'loads slowly': `require('./slow');`,
    'computes in a worker': `new (require('worker_threads').Worker)('./slow.js');`,
    'starts slowly, and then listens': `${SPIN} setImmediate(() => {
      require('fs').statSync('.');
      spin(800);
      setImmediate(() => {
        const server = require('net').createServer().listen(0, '127.0.0.1', () => server.close());
        spin(800);
      });
    });`,
    'leaves the loser of a race pending': `
      const limit = async () => { await new Promise(() => {}); };
      Promise.race([limit().then(() => {}), new Promise((wake) => setTimeout(wake, 5))]);
      new Promise(() => {}).catch(() => {});`,
    'handles its own error': `process.on('uncaughtException', () => {}); throw new Error();`,
    'exits while it waits': `
      (async () => { await new Promise((wake) => (globalThis.wake = wake)); })();
      setTimeout(() => process.exit(0));`,
  })) {
    test(`one that ${what}`, async () => {
      const files = { 'slow.js': `${SPIN} spin(800);` };
      const { found, ending } = await examine(text, SLOW, { files });
      assert.deepEqual([found, ending], [[], 'finished']);
    });
  }
});
