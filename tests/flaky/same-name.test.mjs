// With each runner that allows it, tests of one name keep their own results.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith, runOnce } from './support.mjs';

const RUNNERS = [
  { runner: 'jest', like: 'jest29', head: '' },
  { runner: 'vitest', like: 'vitest', head: `import { test } from 'vitest';` },
  { runner: 'mocha', like: 'mocha', head: 'const test = it;' },
  { runner: 'tap', like: 'tap', head: `const { test } = require('tap');` },
  { runner: 'tape', like: 'tape', head: `const test = require('tape');` },
];

for (const { runner, like, head } of RUNNERS) {
  test(`${runner}: a test that ends the process, among others of its name`, async (t) => {
    const text = `${head}
      test('same', async () => {});
      test('same', async () => { process.kill(process.pid, 'SIGKILL'); });
      test('same', async () => {});
      test('same', async () => { throw new Error('the last'); });`;
    const folder = projectWith(t, { like, packages: [runner], files: { 'test/a.test.js': text } });
    const { tests } = await runOnce(folder);
    assert.deepEqual(
      tests.map(({ status }) => status),
      ['pass', 'fail', 'pass', 'fail'],
    );
    assert.match(tests[1].message, /signal: Killed/);
    assert.match(tests[3].message, /the last/);
  });
}
