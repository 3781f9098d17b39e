import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root, scratchFolder } from '../support/gyre.mjs';

const example = (name) => join(root, 'examples', name);

/** The table's rows as [number, node, node10, browser], and the text under it on one line. */
async function compare(args, columns = 200) {
  const env = { ...process.env, COLUMNS: String(columns) };
  const { stdout, stderr, code } = await gyre(['compare', '--time-limit', '60', ...args], { env });
  assert.deepEqual({ stderr, code }, { stderr: '', code: 0 });
  const table = stdout.split('\n').filter((line) => line.includes('│'));
  const rows = table.map((line) => line.split('│').map((cell) => cell.trim()));
  return {
    stdout,
    table,
    rows: rows.slice(1, -1),
    endings: rows.at(-1).slice(1),
    verdict: stdout.slice(stdout.indexOf('\n\n')).replace(/\s+/g, ' '),
  };
}

test('marks the first difference, and names the rule of Node 10', async () => {
  const { rows, endings, verdict } = await compare([
    join(root, 'tests/conformance/cases/any/basics-each-timer-is-followed-by-its-reaction.js'),
  ]);
  assert.deepEqual(rows, [
    ['1', 'red timer', 'red timer', 'red timer'],
    ['2', '>red reaction', '>blue timer', 'red reaction'],
    ['3', 'blue timer', 'red reaction', 'blue timer'],
    ['4', 'blue reaction', 'blue reaction', 'blue reaction'],
  ]);
  assert.deepEqual(endings, ['exit 0', 'exit 0', 'exit 0']);
  assert.match(verdict, /node10 first differs from node at line 2\. Node 10 runs all due timers/);
  assert.doesNotMatch(verdict, /browser first differs/);
});

test('says so when the hosts agree', async () => {
  const program = 'setTimeout(() => console.log(3)); (async () => console.log(await 2))()';
  const { stdout, verdict } = await compare(['-e', program]);
  assert.match(verdict, /All three hosts print the same\./);
  assert.doesNotMatch(stdout, />/);
});

const RULES = {
  'whole queue of immediates': `for (const n of [1, 2])
    setImmediate(() => { console.log(n); process.nextTick(() => console.log('tick', n)); });`,
  'unhandled rejection only warns': `Promise.reject(new Error('no'));
    setTimeout(() => console.log('later'));`,
  'a page reports it and goes on': `setTimeout(() => console.log('later')); throw new Error('no');`,
  'Node makes a zero delay 1 ms': `setTimeout(() => console.log(1), 1);
    setTimeout(() => console.log(0), 0);`,
  'between the listeners of one event': `const signal = AbortSignal.timeout(1);
    signal.addEventListener('abort', () => queueMicrotask(() => console.log('microtask')));
    signal.addEventListener('abort', () => console.log('listener'));
    setTimeout(() => {}, 10);`,
  'in the order in which they were queued': `const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { console.log('message'); port1.close(); };
    setTimeout(() => { setTimeout(() => console.log('timer')); port2.postMessage(1); }, 5);`,
  'on a fixed beat': `let rounds = 0;
    const interval = setInterval(() => {
      console.log('interval', ++rounds);
      if (rounds === 1) setTimeout(() => console.log('timeout'), 5);
      else clearInterval(interval);
    }, 5);`,
  'still runs before the loop ends': `process.on('exit', () => console.log('exit'));
    setImmediate(() => {
      setTimeout(() => console.log('timer')).unref();
      for (const until = Date.now() + 5; Date.now() < until; );
    });`,
  'Only one of them reports an error': `setTimeout(() => console.log('timer'), 5).unref();
    setTimeout(() => {}, 10);`,
  'a value differs': `console.log(typeof window);`,
};

for (const [rule, program] of Object.entries(RULES)) {
  test(`names the rule: ${rule}`, async () => {
    const { verdict } = await compare(['-e', program]);
    assert.ok(verdict.includes(rule), verdict);
  });
}

const AWAITS = {
  'the async1 puzzle': `async function async1() { await async2(); console.log('async1 end'); }
    async function async2() { console.log('async2'); }
    setTimeout(() => console.log('setTimeout'));
    async1();
    Promise.resolve().then(() => console.log('promise2'));`,
  'an await in compiled text': `eval('(async () => { aw' + 'ait Promise.resolve(); console.log(1); })()');
    Promise.resolve().then(() => console.log(2));`,
  'timers that are set after an await': `const later = (n) => setTimeout(() => console.log(n), 5);
    (async () => { await Promise.resolve(); later(1); })();
    Promise.resolve().then(() => later(2));`,
  'an await after timers that ran together': `for (const n of [1, 2]) setTimeout(() => queueMicrotask(() => {}));
    setTimeout(() => {
      (async () => { await Promise.resolve(); console.log(1); })();
      Promise.resolve().then(() => console.log(2));
    }, 10);`,
  'an order that is printed afterwards': `const order = [];
    (async () => { await Promise.resolve(); order.push(1); })();
    Promise.resolve().then(() => order.push(2));
    setTimeout(() => console.log(order.join()));`,
};

for (const [what, program] of Object.entries(AWAITS)) {
  test(`names the cost of await for ${what}`, async () => {
    const { verdict } = await compare(['-e', program]);
    assert.match(
      verdict,
      /node10 first differs [^.]*\. In Node 10 an await of a promise costs three/,
    );
    assert.equal(verdict.includes('likely'), what.includes('afterwards'));
  });
}

test('an await that is not the cause is not blamed', async () => {
  const program = `for (const n of [1, 2])
    setTimeout(async () => { console.log(n); await Promise.resolve(); console.log('after', n); });`;
  assert.match((await compare(['-e', program])).verdict, /line 2\. Node 10 runs all due timers/);
});

test('a host that lacks an API says so in its column', async (t) => {
  const forNode = await compare(['-e', 'console.log(1); process.nextTick(() => {})']);
  assert.deepEqual(forNode.endings, ['exit 0', 'exit 0', 'this host lacks process']);
  assert.match(forNode.verdict, /line 2\. The program uses process, which browser lacks/);

  const cwd = scratchFolder(t, { 'main.mjs': "import 'node:fs';" });
  const imports = await compare([join(cwd, 'main.mjs')]);
  assert.equal(imports.endings[2], 'this host lacks node:fs');

  const forPages = await compare(['-e', 'document.body']);
  const lack = 'this host lacks document';
  assert.deepEqual(forPages.endings, [lack, lack, 'exit 0']);

  const page = await compare(['--click', 'button', example('10-a-click.html')]);
  assert.equal(page.endings[0], 'this host cannot run a page');
  assert.equal(page.rows.length, 8);
});

test('a name that no host has is an error, the same on each', async () => {
  const { rows, endings, verdict } = await compare(['-e', 'misspelt()']);
  assert.equal(rows.length, 1);
  assert.match(rows[0][1], /^ReferenceError: .*misspelt/);
  assert.deepEqual(endings, ['exit 1', 'exit 1', 'exit 1']);
  assert.match(verdict, /All three hosts print the same\./);
});

test('an exit or a signal ends only its own column', async () => {
  const exited = await compare(['-e', 'console.log(1); globalThis.process?.exit(3)']);
  assert.deepEqual(exited.rows, [['1', '1', '1', '1']]);
  assert.deepEqual(exited.endings, ['exit 3', 'exit 3', 'exit 0']);

  const killed = await compare(['-e', 'globalThis.process?.kill(process.pid, 9)']);
  assert.deepEqual(killed.endings, ['ended by signal 9', 'ended by signal 9', 'exit 0']);
});

test('a program that never ends is stopped, and compared as far as it got', async () => {
  const deaf = "globalThis.process?.on('SIGALRM', () => {}); for (;;);";
  const busy = await compare(['--time-limit', '0.2', '-e', deaf]);
  assert.deepEqual(busy.endings, Array(3).fill('stopped after 0.2 s (--time-limit)'));

  const lines = "setInterval(() => console.log('again\\n'.repeat(999) + 'end'), 1000)";
  const { rows, endings, verdict } = await compare(['-e', lines]);
  assert.deepEqual(endings, Array(3).fill('stopped after 100000 lines'));
  assert.deepEqual(rows.at(-1), ['100000', 'end', 'end', 'end']);
  assert.ok(rows.length < 20);
  assert.match(verdict, /the same, as far as they ran/);
});

test('the table fits the terminal, with wide characters and without control codes', async () => {
  const program = "console.log('定时器'.repeat(5)); console.log('\\x1b[2Jplain')";
  const { stdout, table, rows } = await compare(['-e', program], 60);
  const asCells = (line) => line.replace(/\p{Script=Han}/gu, '..');
  assert.ok(stdout.split('\n').every((line) => asCells(line).length <= 60));
  assert.equal(new Set(table.map((line) => asCells(line).lastIndexOf('│'))).size, 1);
  assert.equal(rows.map((row) => row[1]).join(''), `${'定时器'.repeat(5)}�[2Jplain`);
});

test('refuses a missing file, and options that choose a host', async () => {
  const missing = await gyre(['compare', 'absent.js']);
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /absent\.js: No such file/);
  assert.equal((await gyre(['compare', '--host', 'node', '-e', '1'])).code, 2);
  assert.equal((await gyre(['compare', '--time-limit', '0', '-e', '1'])).code, 2);
});
