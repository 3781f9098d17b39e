// What a trace gets from the engine's hooks: code of any size and origin, exceptions, and jobs.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript } from '../support/gyre.mjs';
import { outline, traceScript } from '../support/trace.mjs';

const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
const baseName = (name) => name.split('/').at(-1);

/** "name file:line" for each event of this type; a task's name is its label. */
function places(events, type) {
  const files = new Map(ofType(events, 'source').map(({ id, name }) => [id, baseName(name)]));
  return ofType(events, type).map(({ name, label, source, line }) =>
    source ? `${name ?? label} ${files.get(source)}:${line}` : (name ?? label),
  );
}

describe('code that has frames', { concurrency: 2 }, () => {
  test('a file of several megabytes', async (t) => {
    const padding = `function unused(a) { return a.b(${'1, '.repeat(30)}); }\n`.repeat(20_000);
    const { events, stderr } = await traceScript(t, `${padding}(function last() {})();`);
    assert.equal(stderr, '');
    assert.deepEqual(places(events, 'push'), ['(script) main.js:1', 'last main.js:20001']);
  });

  test('eval, new Function and with', async (t) => {
    const { events } = await traceScript(
      t,
      `const kept = eval('\\n(function evaluated() {})');
       kept();
       new Function('cups', 'return String(cups)')(2);
       with ({ inside() {} }) inside();`,
    );
    assert.deepEqual(places(events, 'push').slice(1), [
      '(eval) <eval 1>:1',
      'evaluated <eval 1>:2',
      'anonymous <function 2>:1',
      'inside main.js:4',
    ]);
    assert.deepEqual(ofType(events, 'push')[3].args, [['cups', '2']]);
  });

  test('a vm context, and its jobs', async (t) => {
    const { events } = await traceScript(
      t,
      `require('vm').runInNewContext('(async function far(n) {\\n await n; })(1)', {}, 'far.js');`,
    );
    assert.deepEqual(places(events, 'push').slice(1), [
      '(script) far.js:1',
      'far far.js:1',
      'far far.js:2',
    ]);
    const others = events.filter(({ queue }) => queue !== 'script');
    assert.deepEqual(places(others, 'enqueue'), ['await far.js:2']);
  });

  test('but not what a package evaluates', async (t) => {
    const files = { 'node_modules/maker/index.js': `eval('String()'); new Function('')();` };
    const { events } = await traceScript(t, `require('maker');`, { files });
    assert.deepEqual(places(events, 'push'), ['(script) main.js:1']);
  });
});

test('calls are named after their callee', async (t) => {
  const { events } = await traceScript(
    t,
    `const a = { b: { c() { return a; } }, list: [String] }, i = 0;
     a.b.c().b?.c(); a.list[i](); a['b'].c(...[]); new a.list[0](); 'x'.trim(); (() => {})();
     a.b.d = function () {}; a.b.d();`,
  );
  assert.deepEqual(
    ofType(events, 'call').map(({ name }) => name),
    ['a.b.c', '.b.c', 'a.list[i]', 'a.b.c', 'new a.list[0]', '.trim', '(anonymous)', 'a.b.d'],
  );
  assert.equal(ofType(events, 'push').at(-1).name, 'a.b.d');
});

for (const name of ['main.js', 'main.mjs', 'main.html']) {
  test(`the locals of ${name} are those in scope that have a value`, async (t) => {
    const code = `var set = 1, unset; function declared() {} const outer = 2;
      { const hidden = 0; } { let outer = 3; String(); } const later = 4;`;
    const text = name.endsWith('html') ? `<script>${code}</script>` : code;
    const { events } = await traceScript(t, text, { name });
    assert.deepEqual(Object.fromEntries(ofType(events, 'call')[0].locals), {
      set: '1',
      outer: '3',
    });
  });
}

test('an exception is recorded once, at the line that throws', async (t) => {
  const { events } = await traceScript(
    t,
    `function pick(user) {
       try {
         return user.name;
       } finally {
         String();
       }
     }
     try { pick(); } catch {}
     try { throw 'text'; } catch {}`,
  );
  assert.deepEqual(outline(events, 'throw'), ['throw :3', 'throw :9']);
  const [first, second] = ofType(events, 'throw');
  assert.match(first.text, /^TypeError: .*name/);
  assert.equal(second.text, "'text'");
});

test('a collection may queue jobs in the middle of a step', async (t) => {
  const { stdout, code } = await traceScript(
    t,
    `let count = 0;
     const registry = new FinalizationRegistry(() => count++);
     function visit(map) { const cycle = {}; cycle.self = cycle; registry.register(cycle); }
     const map = new Map(Object.entries([...'abcdefgh']));
     for (let i = 0; i < 8000; i++) visit(map);
     setTimeout(() => console.log(count > 0), 5);`,
  );
  assert.deepEqual([stdout, code], ['true\n', 0]);
});

describe('jobs', { concurrency: 2 }, () => {
  const jobs = (events) =>
    ofType(events, 'enqueue')
      .filter(({ queue }) => queue === 'microtask')
      .map(({ label, reason, line, thenLine }) => [reason ?? label, thenLine ?? line].join(' '));

  test('a returned promise costs two, each with its reason', async (t) => {
    const { events } = await traceScript(
      t,
      `Promise.resolve()
         .then(() => Promise.resolve())
         .then(() => {});`,
    );
    assert.deepEqual(jobs(events), [
      ...['promise reaction 2', 'adopt 2', 'follow 2', 'promise reaction 3'],
    ]);
  });

  test('a built-in callback is called at the line of its then', async (t) => {
    const { events } = await traceScript(t, `Promise.resolve(1)\n.then(2)\n.then(console.log);`);
    assert.deepEqual(jobs(events), ['pass 2', 'promise reaction 3']);
    assert.deepEqual(outline(events, 'push', 'output', 'pop').slice(2), [
      ...['push console.log :3', 'output 1 :3', 'pop console.log return'],
    ]);
    const { untraced, args } = ofType(events, 'push').at(-1);
    assert.deepEqual([untraced, args], [true, [['value', '1']]]);
  });
});

test("a package's task has the line that called the package, or none", async (t) => {
  const files = {
    'node_modules/batch/index.js': `module.exports = (callback) => setImmediate(async () => {
       callback();
       process.nextTick(() => {});
       await 0;
       setTimeout(() => {});
     });`,
  };
  const text = `require('batch')(async () => {\n  console.log('unrelated');\n});`;
  const { events } = await traceScript(t, text, { files, args: ['--virtual-time'] });
  assert.deepEqual(
    places(events, 'enqueue').filter((task) => !task.startsWith('promise job')),
    ['script', 'setImmediate main.js:1', 'process.nextTick', 'setTimeout'],
  );
  assert.ok(ofType(events, 'enqueue').every(({ line }) => line !== 2));
});

test('beforeExit and exit are tasks only if the program can hear them', async (t) => {
  const wrap = (owner) => `const { emit } = ${owner};
    ${owner}.emit = function (...args) { return emit.apply(this, args); };
    process.argv;`;
  const programs = [
    [`console.log({ loads: 'process' }, process.argv.length)`, []],
    [`process.on('beforeExit', () => {})`, ['beforeExit']],
    [`process.on('exit', () => {})`, ['exit']],
    [wrap('process'), ['beforeExit', 'exit']],
    [wrap(`require('events').prototype`), ['beforeExit', 'exit']],
  ];
  for (const [text, expected] of programs) {
    const { events } = await traceScript(t, text);
    const labels = ofType(events, 'enqueue').map(({ label }) => label);
    assert.deepEqual(
      labels.filter((label) => /exit/i.test(label)),
      expected,
      text,
    );
  }
});

describe('a traced program cannot tell', { concurrency: 2 }, () => {
  test('by a global', async (t) => {
    const text = `console.log(typeof __gyre, typeof __gyreFrame, Reflect.ownKeys(globalThis).map(String).join());`;
    const [plain, traced] = await Promise.all([runScript(text), traceScript(t, text)]);
    assert.match(traced.stdout, /^undefined undefined /);
    assert.doesNotMatch(traced.stdout, /__gyre/);
    assert.equal(traced.stdout, plain.stdout);
  });

  // A busy thread gives way after a fixed count of calls and jumps.
  test('by where its threads take turns', async (t) => {
    const text = `const { Worker, isMainThread, workerData } = require('worker_threads');
      const flag = workerData ?? new Int32Array(new SharedArrayBuffer(4));
      if (!isMainThread) Atomics.store(flag, 0, 1);
      else {
        new Worker(__filename, { workerData: flag });
        const seen = new Map();
        let turns = 0;
        for (; !flag[0]; turns++) if (turns % 1000 === 0) seen.set(turns, {});
        console.log(turns);
      }`;
    const args = ['--virtual-time'];
    const [plain, traced] = await Promise.all([
      runScript(text, { args }),
      traceScript(t, text, { args }),
    ]);
    assert.ok(Number(plain.stdout) > 1000);
    assert.equal(traced.stdout, plain.stdout);
  });
});
