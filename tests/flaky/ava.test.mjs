// `gyre test` on projects that use AVA.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertReplays, testIn } from '../support/suite.mjs';
import { assertAsNamed, failuresOf, projectWith, runOnce } from './support.mjs';

const AVA = { like: 'ava', packages: ['ava'] };

test('AVA: each kind of verdict', async (t) => {
  const text = `const test = require('ava'), fs = require('fs');
    const raceRead = () => Promise.race([fs.promises.stat(__filename), new Promise((r) => setTimeout(r, 20))]);
    test.afterEach((t) => t.false(t.title.endsWith('its hook'), 'from afterEach'));
    test('fail: an assertion', (t) => t.deepEqual({ a: 1 }, { a: 2 }));
    test('pass', async (t) => t.truthy(await fs.promises.stat(__filename)));
    test('fail: no assertion', () => {});
    test('fail: its hook', (t) => t.pass());
    test('fail: it never settles', () => new Promise(() => {}));
    test.failing('pass: it is meant to fail', (t) => t.fail());
    test.skip('skip', () => {});
    test.todo('skip: todo');
    test('flaky: beside the others', async (t) => t.truthy(await raceRead()));
    test.serial('flaky: alone', async (t) => t.truthy(await raceRead()));`;
  const report = await testIn(projectWith(t, { ...AVA, files: { 'test.js': text } }));
  assertAsNamed(report, 10);
  assert.match(report.named('fail: an assertion').message, /- +a: 1[^]*\+ +a: 2[^]*test\.js:4:/);
  assert.match(report.named('fail: its hook').message, /from afterEach/);
  await assertReplays(report, report.named('flaky: beside the others'));
});

test('AVA: the config', async (t) => {
  const folder = projectWith(t, {
    ...AVA,
    manifest: { type: 'module', scripts: { test: 'ava --match="pass*"' } },
    files: {
      'ava.config.js': `export default { files: ['checks/*'], extensions: { ts: 'module' }, require: ['./set-up.cjs'],
        nodeArguments: ['--import=tsx'], environmentVariables: { FROM_CONFIG: 'yes' } };`,
      'set-up.cjs': `globalThis.fromSetUp = 'yes';`,
      'checks/_helper.ts': `throw new Error('not a test');`,
      'checks/a.ts': `import test from 'ava';
        test('pass', (t: any) => t.deepEqual([process.env.FROM_CONFIG, fromSetUp], ['yes', 'yes']));
        test('not matched', (t) => t.fail());`,
    },
  });
  assertAsNamed(await runOnce(folder), 1);
});

test('AVA: failures outside tests are named', async (t) => {
  const head = `const test = require('ava');`;
  const files = {
    'test/a.js': `${head} test.before(() => { throw new Error('from before'); }); test('never', () => {});`,
    'test/b.js': `${head} test('fine', (t) => { Promise.reject(new Error('unhandled')); t.pass(); });`,
    'test/c.js': '',
    'test/d.js': `${head} require('./nothing');`,
  };
  const report = await runOnce(projectWith(t, { ...AVA, files }));
  assert.match(
    failuresOf(report),
    /from before[^]*unhandled[^]*does not import 'ava'[^]*Cannot find module/,
  );

  const manifest = { ava: { typescript: { compile: 'tsc' } } };
  const refused = await runOnce(projectWith(t, { ...AVA, manifest, files }), 'test/b.js');
  assert.match(failuresOf(refused), /@ava\/typescript/);
});
