// `gyre test` on projects that use tap or tape.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertReplays, testIn } from '../support/suite.mjs';
import { assertAsNamed, failuresOf, projectWith, runOnce } from './support.mjs';

const RACE_READ = `const fs = require('fs');
const raceRead = () => Promise.race([fs.promises.stat(__filename), new Promise((r) => setTimeout(r, 20))]);`;

for (const runner of ['tap', 'tape']) {
  test(`${runner}: each kind of verdict`, async (t) => {
    const text = `const { test } = require('${runner}'); ${RACE_READ}
      test('pass', async (t) => t.ok(true));
      test('fail: an assertion', async (t) => t.equal(1, 2, 'the numbers'));
      test('fail: a rejection', async () => { throw new Error('rejected'); });
      test('fail: a short plan', (t) => { t.plan(2); t.ok(true); t.end(); });
      test('skip', { skip: true }, async (t) => t.fail());
      test('skip: todo', { todo: true }, async (t) => t.fail());
      test('pass: whatever its subtests do', (t) => {
        t.test('fail: inside', async (t) => t.fail('inner'));
        t.test('flaky: inside', async (t) => t.ok(await raceRead()));
        t.end();
      });
      test('fail: it never ends', (t) => {});`;
    const folder = projectWith(t, {
      like: runner,
      packages: [runner],
      files: { 'test/a.js': text },
    });
    const report = await testIn(folder);
    assertAsNamed(report, 10);
    assert.match(report.named('fail: an assertion').message, /the numbers[^]*test\/a\.js:4:/);
    assert.match(report.named('fail: a rejection').message, /rejected/);
    await assertReplays(report, report.named('pass: whatever its subtests do > flaky: inside'));
  });
}

test('tap: the config, ES modules, and a file without subtests', async (t) => {
  const folder = projectWith(t, {
    like: 'tap',
    packages: ['tap'],
    files: {
      '.taprc': 'exclude: ["**/slow.js"]\ntest-env: [FROM_CONFIG=yes]',
      'test/slow.js': `throw new Error('excluded');`,
      'test/flaky.js': `const t = require('tap'); ${RACE_READ} raceRead().then((status) => t.ok(status));`,
      'lib/a.spec.mjs': `import t from 'tap';
        t.test('pass', async (t) => t.equal(process.env.FROM_CONFIG, 'yes'));
        t.test('fail: refused', (t) => t.mockImport('./b.mjs', {}));`,
    },
  });
  const report = await testIn(folder);
  assertAsNamed(report, 3);
  assert.match(failuresOf(report), /t\.mockImport\(\)/);
});

test("tape: the script's words", async (t) => {
  const folder = projectWith(t, {
    like: 'tape',
    packages: ['tape'],
    manifest: {
      scripts: {
        test: `tape -r ./set-up.js --ignore-pattern slow.js 'checks/**/*.*js' | tap-spec`,
      },
    },
    files: {
      'set-up.js': `globalThis.fromSetUp = true;`,
      'checks/slow.js': `throw new Error('ignored');`,
      'checks/inner/a.mjs': `import test from 'tape';
        test.only('pass', async (t) => t.ok(fromSetUp));
        test('left out', async (t) => t.fail());`,
    },
  });
  assertAsNamed(await runOnce(folder), 1);
});
