// Short of memory, descriptors or disk, and with inputs of absurd depth. See docs/limits.md.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, gyrePath, root, scratchFolder } from '../support/gyre.mjs';

const HOSTS = ['node', 'node10', 'browser'];
const TWO_GIGABYTES = '-v 2097152';

/** Runs gyre after `ulimit LIMIT`. */
function limited(limit, args, options) {
  const command = ['-c', `ulimit ${limit} && exec "$@"`, 'sh', gyrePath, ...args];
  return gyre(command, { ...options, program: 'sh' });
}

// A sanitizer reserves terabytes of addresses.
const canCap = (await limited(TWO_GIGABYTES, ['--version'])).code === 0;
const capped = { skip: !canCap && 'this build cannot run under a cap' };

const HOGS = {
  objects: 'for (const all = []; ; ) try { all.push({}); } catch { console.log("caught"); }',
  'one string': 'try { "x".repeat(1e9); } catch {} setInterval(() => {});',
  buffers: 'const all = []; setInterval(() => all.push(new ArrayBuffer(1 << 20)));',
  timers: 'for (;;) setTimeout(() => {}, 1e6);',
  microtasks: '(function more() { queueMicrotask(more); queueMicrotask(more); })();',
};
for (const [kind, code] of Object.entries(HOGS)) {
  test(`--memory-limit ends a script that piles up ${kind}`, async () => {
    for (const host of HOSTS) {
      const {
        stdout,
        stderr,
        code: exit,
      } = await gyre(['--host', host, '--memory-limit', '8', '-e', code]);
      assert.deepEqual(
        [stdout, stderr, exit],
        ['', 'gyre: the script passed its memory limit of 8 MB\n', 1],
      );
    }
  });
}

test('garbage does not count against --memory-limit', async () => {
  const code = `for (let i = 0; i < 2000; i++) {
    const ring = { bytes: new ArrayBuffer(1 << 16) };
    ring.next = ring;
  }
  console.log('done');`;
  assert.equal((await gyre(['--memory-limit', '8', '-e', code])).stdout, 'done\n');
});

test('a worker that passes --memory-limit ends alone', async () => {
  const code = `new worker_threads.Worker('for (const all = []; ; ) all.push({});', { eval: true })
    .on('error', (error) => console.log(error.code));`;
  const result = await gyre(['--memory-limit', '8', '-e', code]);
  assert.deepEqual([result.stdout, result.code], ['ERR_WORKER_OUT_OF_MEMORY\n', 0]);
});

test('running out of the memory of the system is named', capped, async () => {
  const { stderr, code } = await limited('-v 300000', [
    '-e',
    'for (let list; ; ) list = { list };',
  ]);
  assert.match(stderr, /out of memory/);
  assert.equal(code, 1);
});

test('with any number of descriptors, a run succeeds or names the lack', async () => {
  const cwd = join(root, 'tests/fixtures/faults');
  const programs = [['module.mjs'], ['worker.js'], ['children.js'], ['page.html']];
  const commands = ['trace -o /dev/null', 'doctor --threshold 1e5', 'explore --jobs 1'].map(
    (command) => [...command.split(' '), 'race.js'],
  );
  for (const args of [...programs, ...commands]) {
    for (let count = 8; ; count++) {
      const { stdout, stderr, code } = await limited(`-n ${count}`, args, { cwd });
      if (code === 0) break;
      assert.match(
        stdout + stderr,
        /EMFILE|Too many open files|file descriptors/,
        `${args} with ${count}`,
      );
      assert.equal(code, 1);
      assert.ok(count < 64);
    }
  }
});

const COMMANDS = {
  trace: ['-o', '/dev/null', '--max-events', '100000'],
  doctor: ['--hang-limit', '100'],
  explore: ['--time-limit', '100'],
};
const EVENT_LIMIT = /reached the limit of 100000 events/;

/** What each prints, and under which commands it meets a limit instead. */
const HUGE_INPUTS = {
  'a million nested objects, cloned and logged': {
    text: 'let o = 0; for (let i = 0; i < 1e6; i++) o = { o }; console.log(structuredClone(o));',
    prints: /{ o: { o: { o: \[Object] } } }\n/,
  },
  'a million chained promises': {
    text: 'let p = Promise.resolve(0); for (let i = 0; i < 1e6; i++) p = p.then((n) => n + 1); p.then(console.log);',
    prints: /^ *1000000\n/m,
    trace: EVENT_LIMIT,
  },
  '200,000 nested tags': {
    name: 'main.html',
    text: '<div>'.repeat(200_000),
    prints: /tags are nested more than 1024 deep/,
  },
  'a tree 20,000 deep, cloned, searched and written': {
    name: 'main.html',
    text: `<body><script>let node = document.body;
    for (let i = 0; i < 2e4; i++) node = node.appendChild(document.createElement('b'));
    const copy = document.body.cloneNode(true);
    console.log(copy.querySelectorAll('b b').length, copy.lastChild.outerHTML.length);</script>`,
    prints: /^ *19999 140000\n/m,
  },
};

async function printedIn2GB(t, args, text, name = 'main.js') {
  const cwd = scratchFolder(t, { [name]: text });
  const { stdout, stderr, code } = await limited(TWO_GIGABYTES, [...args, name], { cwd });
  assert.ok(code === 0 || code === 1, stderr);
  return stdout + stderr;
}

for (const [input, { name, text, prints, ...limits }] of Object.entries(HUGE_INPUTS)) {
  for (const [command, options] of Object.entries(COMMANDS)) {
    test(`${command} in 2 GB: ${input}`, capped, async (t) => {
      const printed = await printedIn2GB(t, [command, ...options], text, name);
      assert.match(printed, limits[command] ?? prints);
    });
  }
}

for (const [command, message] of [
  ['trace -o /dev/null --max-events 100000', EVENT_LIMIT],
  ['doctor --hang-limit 0.3', /its loop had not turned for 0.3 s/],
  ['explore --max-steps 50000', /does not end \(past --max-steps\)/],
]) {
  test(`${command} in 2 GB: an endless microtask chain`, capped, async (t) => {
    const text = '(function more() { Promise.resolve().then(more); })();';
    assert.match(await printedIn2GB(t, command.split(' '), text), message);
  });
}

for (const command of ['trace', 'compare', 'doctor', 'explore']) {
  test(`${command} says so when the disk has no room for its report`, async () => {
    const script = `exec "$0" ${command} -e 0 >/dev/full`;
    const { stderr, code } = await gyre(['-c', script, gyrePath], { program: 'sh' });
    assert.match(stderr, /^gyre: .*cannot write the \w+: No space left on device\n$/);
    assert.equal(code, 1);
  });
}
