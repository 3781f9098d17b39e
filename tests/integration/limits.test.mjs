// Short of memory or descriptors, and with inputs of absurd depth. See docs/limits.md.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, gyrePath, root } from '../support/gyre.mjs';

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
  for (const args of [...programs, ['trace', '-o', '/dev/null', 'files.js']]) {
    for (let count = 8; ; count++) {
      const { stderr, code } = await limited(`-n ${count}`, args, { cwd });
      if (code === 0) break;
      assert.match(stderr, /EMFILE|Too many open files|file descriptors/, `${args} with ${count}`);
      assert.equal(code, 1);
      assert.ok(count < 64);
    }
  }
});

const DEEP_INPUTS = {
  'a million nested objects are cloned and logged': [
    'let o = 0; for (let i = 0; i < 1e6; i++) o = { o }; console.log(structuredClone(o));',
    '{ o: { o: { o: [Object] } } }\n',
  ],
  'a million chained promises settle': [
    'let p = Promise.resolve(0); for (let i = 0; i < 1e6; i++) p = p.then((n) => n + 1); p.then(console.log);',
    '1000000\n',
  ],
  'a tree 20,000 deep is cloned, searched and written': [
    `let node = document.body;
    for (let i = 0; i < 2e4; i++) node = node.appendChild(document.createElement('b'));
    const copy = document.body.cloneNode(true);
    console.log(copy.querySelectorAll('b b').length, copy.lastChild.outerHTML.length);`,
    '19999 140000\n',
    'browser',
  ],
};
for (const [name, [code, expected, host = 'node']] of Object.entries(DEEP_INPUTS)) {
  test(`${name} in 2 GB`, capped, async () => {
    const result = await limited(TWO_GIGABYTES, ['--host', host, '-e', code]);
    assert.deepEqual([result.stdout, result.stderr, result.code], [expected, '', 0]);
  });
}
