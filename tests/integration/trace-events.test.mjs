// What a trace records, and that recording changes nothing.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root, runScript } from '../support/gyre.mjs';
import { outline, traceScript } from '../support/trace.mjs';

const read = (...path) => readFileSync(join(root, 'tests', ...path), 'utf8');
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
const pushed = (events) => ofType(events, 'push').map(({ name }) => name);
const inVirtualTime = (...args) => ({ args: ['--virtual-time', ...args] });

describe('the whole sequence of events', { concurrency: 2 }, () => {
  for (const file of readdirSync(join(root, 'tests/fixtures/trace/sequences'))) {
    const [name, host] = file.split('.');
    test(`${name} on ${host}`, async (t) => {
      const text = read('conformance/cases/any', `${name}.js`);
      const { events } = await traceScript(t, text, inVirtualTime('--host', host));
      const isSpinning = (line, at, all) =>
        line.startsWith('call Date.now') && line === all[at - 1];
      const lines = outline(events).filter((...step) => !isSpinning(...step));
      assert.deepEqual(lines, read('fixtures/trace/sequences', file).trimEnd().split('\n'));
    });
  }
});

describe('a job is queued when its promise settles', { concurrency: 2 }, () => {
  const microtasksAndOutput = ({ events }) =>
    outline(events, 'enqueue', 'output')
      .filter((line) => /^output|in microtask/.test(line))
      .map((line) => line.replace(/ #\d+| in microtask by| :\d+(?<=^output.*)/g, ''));

  for (const host of ['node', 'browser']) {
    test(`a reaction and an await, on ${host}`, async (t) => {
      const trace = await traceScript(
        t,
        `const { promise, resolve } = Promise.withResolvers();
         promise.then(() => console.log('reacted'));
         (async () => { await promise; console.log('resumed'); })();
         console.log('attached');
         setTimeout(() => {
           console.log('settling');
           resolve();
           console.log('settled');
         }, 5);`,
        inVirtualTime('--host', host),
      );
      assert.deepEqual(microtasksAndOutput(trace), [
        'output attached',
        'output settling',
        'enqueue promise reaction :7',
        'enqueue await :7',
        'output settled',
        'output reacted',
        'output resumed',
      ]);
    });
  }

  test('an await of a promise takes three, on node10', async (t) => {
    const text = `(async () => { await Promise.resolve(); })();`;
    const { events } = await traceScript(t, text, inVirtualTime('--host', 'node10'));
    const jobs = ofType(events, 'enqueue').filter(({ queue }) => queue === 'microtask');
    assert.deepEqual(
      jobs.map(({ label, reason }) => reason ?? label),
      ['adopt', 'follow', 'await'],
    );
  });

  test('each link of a chain waits for the one before', async (t) => {
    const trace = await traceScript(
      t,
      `Promise.resolve()
         .then(() => console.log('first'))
         .then(() => { throw console.log('second'); })
         .then(() => console.log('skipped'))
         .catch(() => console.log('caught'));
       console.log('attached');`,
    );
    assert.deepEqual(microtasksAndOutput(trace), [
      'enqueue promise reaction :2',
      'output attached',
      'output first',
      'enqueue promise reaction :2',
      'output second',
      'enqueue promise job :3',
      'enqueue promise reaction :4',
      'output caught',
    ]);
  });
});

describe('frames', { concurrency: 2 }, () => {
  test('async functions and generators leave the stack, and come back', async (t) => {
    const { events } = await traceScript(
      t,
      `function* count() { yield 1; }
       async function run() {
         for (const n of count()) await n;
         try { await Promise.reject(); } catch {
           throw 1;
         }
       }
       run().catch(() => {});`,
    );
    assert.deepEqual(outline(events, 'push', 'pop'), [
      'push (script) :1',
      'push run :2',
      'push count :1',
      'pop count yield :1',
      'pop run await :3',
      'pop (script) return',
      'push run resumed :3',
      'push count resumed :1',
      'pop count return',
      'pop run await :4',
      'push run resumed :4',
      'pop run throw :5',
      'push (catch callback) :8',
      'pop (catch callback) return',
    ]);
    const runs = ofType(events, 'push').filter(({ name }) => name === 'run');
    assert.equal(new Set(runs.map(({ frame }) => frame)).size, 1);
  });

  for (const [kind, loop] of [
    ['function*', 'for'],
    ['async function*', 'for await'],
  ]) {
    test(`${kind} is on the stack under the one that it delegates to`, async (t) => {
      const { events } = await traceScript(
        t,
        `${kind} inner() { yield; console.log('in'); }
         ${kind} middle() { yield* inner(); }
         ${kind} outer() { yield* middle(); }
         (async function main() { ${loop} (const _ of outer()) console.log('out'); })();`,
      );
      const stack = [];
      const stacks = {};
      for (const { type, name, text } of events) {
        if (type === 'push' && name !== '(script)') stack.push(name);
        if (type === 'pop') stack.pop();
        if (type === 'output') stacks[text.trim()] = stack.join(' ');
      }
      assert.deepEqual(stacks, { out: 'main', in: 'main outer middle inner' });
    });
  }

  test("a method's locals have `this`, unless it may not be ready", async (t) => {
    const { events } = await traceScript(
      t,
      `class Base { constructor() { String(); } pour(cups) { String(); } }
       class Pot extends Base { constructor() { super(); } }
       new Pot().pour(2);`,
    );
    const namesAt = (name) =>
      ofType(events, 'call')
        .filter((call) => call.name === name)
        .map(({ locals = [] }) => locals.map(([local]) => local));
    assert.deepEqual(namesAt('String'), [['this'], ['cups', 'this']]);
    assert.deepEqual(namesAt('super'), [[]]);
  });

  test('functions are named after what they are assigned or passed to', async (t) => {
    const { events } = await traceScript(
      t,
      `class Cup { constructor() {} get size() {} static #fill = () => {}; static { Cup.#fill(); } }
       new Cup().size;
       const brew = () => {}, pot = { pour() {} };
       brew(), pot.pour(), (() => {})(), [1].map(() => {}), new Promise(() => {});
       process.once('tea', () => {}).emit('tea');`,
    );
    assert.deepEqual(pushed(events).slice(1), [
      ...['#fill', 'new Cup', 'get size', 'brew', 'pour', '(anonymous)'],
      ...['(map callback)', '(Promise executor)', '(tea listener)'],
    ]);
  });

  test('arguments and locals are previewed, unless --no-values', async (t) => {
    const text = `class User { name = 'Ada'; get age() { process.exit(1); } }
      function greet(user, times) { const word = 'x'.repeat(500); console.log(); }
      greet(new User(), 2);`;
    const { events } = await traceScript(t, text);
    const { args, objects } = ofType(events, 'push').at(-1);
    assert.deepEqual(args, [
      ['user', { ref: objects[0].id }],
      ['times', '2'],
    ]);
    assert.deepEqual(objects, [{ id: objects[0].id, class: 'User', entries: [['name', "'Ada'"]] }]);
    assert.deepEqual(ofType(events, 'call').at(-1).locals[2], ['word', `'${'x'.repeat(80)}…'`]);

    const bare = await traceScript(t, text, { args: ['--no-values'] });
    assert.deepEqual(pushed(bare.events), ['(script)', 'greet']);
    assert.ok(bare.events.every((event) => !event.args && !event.locals && !event.objects));
  });

  test('node_modules is left out, unless --node-modules', async (t) => {
    const files = { 'node_modules/call/index.js': 'module.exports = function call(f) { f(); };' };
    const text = `require('call')(function mine() {});`;
    assert.deepEqual(pushed((await traceScript(t, text, { files })).events), ['(script)', 'mine']);
    const all = await traceScript(t, text, { files, args: ['--node-modules'] });
    assert.deepEqual(pushed(all.events), ['(script)', '(script)', 'call', 'mine']);
  });

  test("a page's scripts and handlers have their lines in the page", async (t) => {
    const page = `<p>Tea?</p>\n<script>\nfunction pour() {}\n</script>\n<b onclick="pour()">Yes</b>`;
    const { events } = await traceScript(t, page, {
      name: 'page.html',
      ...inVirtualTime('--click', 'b'),
    });
    assert.deepEqual(outline(events, 'push'), [
      'push (script) :2',
      'push onclick :5',
      'push pour :3',
    ]);
  });

  test('a module leaves the stack at a top-level await', async (t) => {
    const { events } = await traceScript(t, `import './other.mjs';\nawait 0;`, {
      name: 'main.mjs',
      files: { 'other.mjs': 'export default 1' },
    });
    assert.deepEqual(outline(events, 'push', 'pop'), [
      ...['push (module) :1', 'pop (module) return'],
      ...['push (module) :1', 'pop (module) await :2'],
      ...['push (module) resumed :2', 'pop (module) return'],
    ]);
  });

  test('an exit closes what is open', async (t) => {
    const { events, code, exitCode } = await traceScript(
      t,
      `(function f() { process.exit(7); })()`,
    );
    assert.deepEqual([code, exitCode], [7, 7]);
    assert.deepEqual(outline(events, 'pop'), ['pop f stop', 'pop (script) stop']);
    assert.equal(ofType(events, 'end').length, ofType(events, 'start').length);
  });
});

describe('tracing changes nothing', { concurrency: 2 }, () => {
  test('in odd syntax: values, toString and positions', async (t) => {
    const text = read('fixtures/trace/odd-syntax.js');
    const name = 'odd-syntax.js';
    const [plain, traced] = await Promise.all([
      runScript(text, { name }),
      traceScript(t, text, { name }),
    ]);
    assert.match(plain.stdout, /^async 1,3,2,3,5 6 7 -8 9$/m);
    assert.doesNotMatch(plain.stdout, /threw/);
    assert.deepEqual([traced.stdout, traced.stderr, traced.code], [plain.stdout, '', 0]);
  });

  test('in a file with no statement', async (t) => {
    const files = { 'empty.js': '', 'strict.js': '"use strict"', 'comment.mjs': '// only' };
    const text = Object.keys(files)
      .map((name) => `require('./${name}');`)
      .join('');
    const { code, stderr, events } = await traceScript(t, text, { files });
    assert.deepEqual([code, stderr], [0, '']);
    assert.deepEqual(
      ofType(events, 'pop').map(({ reason }) => reason),
      Array(4).fill('return'),
    );
  });

  test('in a file with a byte order mark and CRLF', async (t) => {
    const text = '\ufefffunction f() {\r\n  return f;\r\n}\r\nconsole.log(String(f()));\r\n';
    const { stdout, events } = await traceScript(t, text);
    assert.equal(stdout, 'function f() {\r\n  return f;\r\n}\n');
    assert.deepEqual(outline(events, 'output', 'call').slice(0, 1), ['call f :4']);
  });

  for (const [what, text] of Object.entries({
    'an uncaught error': `const f = (x) => x.y.z;\n[1].map((n) => f(String(n)));`,
    'a syntax error': `f(() => g(1));\nlet let;`,
  })) {
    test(`in the report of ${what}`, async (t) => {
      const [plain, traced] = await Promise.all([runScript(text), traceScript(t, text)]);
      const report = ({ stderr }) => stderr.replace(/gyre-test-\w+/g, '');
      assert.deepEqual([report(traced), traced.code], [report(plain), 1]);
    });
  }

  test("in what the program's folder holds", async (t) => {
    const { stdout } = await traceScript(t, `console.log(require('fs').readdirSync('.').join())`);
    assert.equal(stdout, 'main.js\n');
  });
});

describe('waits and threads', { concurrency: 2 }, () => {
  test('a timer is queued when it is due, and a cleared one never', async (t) => {
    const { events } = await traceScript(
      t,
      `setTimeout(() => {}, 100);\nclearTimeout(setTimeout(() => {}, 50).unref());`,
      inVirtualTime(),
    );
    assert.deepEqual(outline(events, 'wait', 'waitRef', 'waitEnd'), [
      ...['wait setTimeout :1', 'wait setTimeout :2'],
      ...['waitRef :2', 'waitEnd :2', 'waitEnd'],
    ]);
    const [wait] = ofType(events, 'wait');
    const queued = ofType(events, 'enqueue').filter(({ queue }) => queue === 'timers');
    assert.deepEqual(outline(queued), ['enqueue #2 setTimeout in timers by #1 :1']);
    assert.deepEqual([queued[0].wait, wait.delay], [wait.id, 100]);
    assert.ok(queued[0].time >= wait.due);
  });

  test("Node's fetch waits under its URL, until the response begins", async (t) => {
    const { events, stdout } = await traceScript(
      t,
      `const server = require('http').createServer((_, response) => response.end());
       server.listen(0, '127.0.0.1', async () => {
         console.log((await fetch(\`http://127.0.0.1:\${server.address().port}/a?b\`)).url);
         server.close();
       });`,
    );
    const { id, label, detail, line } = events.find(({ kind }) => kind === 'fetch');
    assert.deepEqual([label, detail, line], ['fetch', stdout.trim(), 3]);
    const ended = events.findIndex((event) => event.type === 'waitEnd' && event.id === id);
    assert.ok(ended > 0 && ended < events.findIndex(({ type }) => type === 'output'));
  });

  test('every kind of operation has a label and a line', async (t) => {
    const { events, code } = await traceScript(
      t,
      `const http = require('http'), { once } = require('events');
       const server = http.createServer((_, response) => response.end()).listen(0, '127.0.0.1');
       once(server, 'listening').then(async () => {
         const url = 'http://127.0.0.1:' + server.address().port;
         await once(http.get(url, { agent: false }, (response) => response.resume()), 'close');
         await fetch(url);
         await once(require('child_process').spawn('true', { stdio: 'ignore' }), 'exit');
         process.once('SIGUSR2', () => server.close()).kill(process.pid, 'SIGUSR2');
         require('fs').stat('/', () => {});
       });`,
    );
    assert.equal(code, 0);
    const answered = new Set(ofType(events, 'enqueue').map(({ wait }) => wait));
    const waits = ofType(events, 'wait')
      .filter(({ id }) => answered.has(id))
      .map(({ label, detail, line }) => `${line}: ${label} ${detail}`.replace(/ \d+$/, ''));
    for (const wanted of [
      '2: server.listen port',
      '2: HTTP connection 127.0.0.1 port',
      '5: socket.connect 127.0.0.1 port',
      '5: HTTP connection 127.0.0.1 port',
      '6: HTTP connection 127.0.0.1 port',
      '7: child process true',
      '8: signal listener SIGUSR2',
      '9: fs.stat /',
    ]) {
      assert.ok(waits.includes(wanted), `${wanted} is not among:\n${waits.join('\n')}`);
    }
    assert.ok(events.every(({ label }) => label !== 'setTimeout' && label !== 'setInterval'));
  });

  const workers = {
    node: {
      main: `new (require('worker_threads').Worker)('./worker.js').on('message', function got() { this.terminate(); });`,
      worker: `require('worker_threads').parentPort.postMessage(1);`,
    },
    browser: {
      main: `new Worker('worker.js').onmessage = function got() { this.terminate(); };`,
      worker: 'postMessage(1);',
    },
  };
  for (const [host, { main, worker }] of Object.entries(workers)) {
    for (const clock of [[], ['--virtual-time']]) {
      test(`a worker is a thread, closed by terminate: ${host} ${clock}`, async (t) => {
        const { events } = await traceScript(t, main, {
          args: ['--host', host, ...clock],
          files: { 'worker.js': `(function spin() { ${worker} for (;;); })();` },
        });
        assert.deepEqual(outline(events, 'thread'), ['thread :1']);
        const inWorker = events.filter(({ thread }) => thread === 1);
        assert.deepEqual(outline(inWorker, 'push', 'pop', 'threadEnd'), [
          ...['push (script) :1', 'push spin :1'],
          ...['pop spin stop', 'pop (script) stop', 'threadEnd'],
        ]);
        assert.deepEqual(pushed(events.filter(({ thread }) => !thread)), ['(script)', 'got']);
        const ids = ofType(events, 'start').map(({ id }) => id);
        assert.equal(new Set(ids).size, ids.length);
      });
    }
  }
});
