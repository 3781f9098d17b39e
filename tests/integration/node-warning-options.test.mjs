// Node's options about warnings and about how a process ends.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

const WARN = `process.emitWarning('a', 'DeprecationWarning', 'A'); process.emitWarning('b', 'Other', 'B')`;

test('--disable-warning goes by the code or the type', async () => {
  const { stderr } = await gyre(['--disable-warning=A', '-e', WARN]);
  assert.match(stderr, /^\(node:\d+\) \[B\] Other: b\n$/);
  assert.doesNotMatch((await gyre(['--disable-warning', 'Other', '-e', WARN])).stderr, /Other/);
});

test('--redirect-warnings and --trace-deprecation', async (t) => {
  const cwd = scratchFolder(t);
  const words = ['--redirect-warnings=log', '--trace-deprecation', '-e', WARN];
  assert.equal((await gyre(words, { cwd })).stderr, '');
  assert.match(readFileSync(join(cwd, 'log'), 'utf8'), /Warning: a\n +at [^]*Other: b\n$/);
});

test('--title and --trace-exit', async () => {
  const script = 'console.log(process.title); process.exit(3)';
  const { stdout, stderr } = await gyre(['--title=mine', '--trace-exit', '-e', script]);
  assert.equal(stdout, 'mine\n');
  assert.match(stderr, /WARNING: Exited the environment with code 3\n[^]*\[eval\]:1/);
});

test('--abort-on-uncaught-exception', async (t) => {
  const words = ['--abort-on-uncaught-exception', '-e', 'throw new Error("last")'];
  const { signal, stderr } = await gyre(words, { cwd: scratchFolder(t) });
  assert.equal(signal, 'SIGABRT');
  assert.match(stderr, /Error: last/);
});

test('--max-old-space-size limits the heap', async () => {
  const script = 'console.log(v8.getHeapStatistics().heap_size_limit); for (let a; ; ) a = [a]';
  const { stdout, code } = await gyre(['--max-old-space-size=8', '-e', script]);
  assert.equal(stdout, `${8 * 2 ** 20}\n`);
  assert.notEqual(code, 0);
});
