// `gyre test` on projects that use mocha.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertReplays, testIn } from '../support/suite.mjs';
import { assertAsNamed, failuresOf, projectWith, runOnce } from './support.mjs';

const MOCHA = { like: 'mocha', packages: ['mocha'] };

test('mocha: each kind of verdict', async (t) => {
  const text = `const assert = require('assert'), fs = require('fs');
    const raceRead = () => Promise.race([fs.promises.stat(__filename), new Promise((r) => setTimeout(r, 20))]);
    it('fail: an assertion', () => assert.equal(1, 2));
    it('pass: after a failure, despite --bail', () => {});
    it('fail: a timeout', (done) => {}).timeout(50);
    it('fail: thrown from a timer', (done) => void setTimeout(() => { throw new Error('late'); }));
    it.skip('skip', () => {});
    it('skip: by itself', function () { this.skip(); });
    it('flaky: a retry would hide it', async () => assert(await raceRead()));
    describe('before', () => {
      beforeEach(() => { throw new Error('from beforeEach'); });
      it('fail: its hook', () => {});
    });
    describe('after', () => {
      afterEach(async () => assert(await raceRead()));
      it('flaky: its hook', () => {});
    });`;
  const manifest = { scripts: { test: 'mocha --bail --retries 2 --reporter not-installed' } };
  const report = await testIn(projectWith(t, { ...MOCHA, manifest, files: { 'test/a.js': text } }));
  assertAsNamed(report, 9);
  await assertReplays(report, report.named('after > flaky: its hook'));
});

test('mocha: the config, and the files that help the others', async (t) => {
  const folder = projectWith(t, {
    ...MOCHA,
    files: {
      '.mocharc.yml': `{spec: spec, recursive: true, extension: [js, mjs, ts], ignore: spec/slow.js, ui: tdd,
        require: [./hooks.js, ts-node/register], file: ./first.js, parallel: false, node-option: [expose-gc]}`,
      'hooks.js': `exports.mochaHooks = { beforeEach() { this.fromHook = true; } };`,
      'first.js': `globalThis.fromFile = true;`,
      'spec/helper.js': `globalThis.assert = require('assert'); setup(function () { this.fromHelper = true; });`,
      'spec/slow.js': `test('ignored', () => {});`,
      'spec/only.js': `test.only('pass: only', () => {}); test('left out', () => {});`,
      'spec/inner/a.ts': `test('pass: all', function (this: any) { assert(this.fromHook && this.fromHelper && fromFile && gc); });`,
      'spec/module.mjs': `await 0; suite('module', () => test('pass', () => assert(import.meta.url)));`,
    },
  });
  assertAsNamed(await runOnce(folder), 3);
});

test('mocha: failures outside tests are named', async (t) => {
  const files = {
    'test/a.js': `before(() => { throw new Error('from before'); }); it('never runs', () => {});`,
    'test/b.js': `it('fine', () => {}); after(() => { throw new Error('from after'); });`,
    'test/c.js': `it('does not load', () => {}); require('./nothing');`,
  };
  const report = await runOnce(projectWith(t, { ...MOCHA, files }));
  assert.equal(report.statuses.fine, 'pass');
  assert.match(failuresOf(report), /from before[^]*from after[^]*Cannot find module '\.\/nothing'/);

  const manifest = { mocha: { 'node-option': ['loader=./own.mjs'] } };
  const refused = await runOnce(projectWith(t, { ...MOCHA, manifest, files }), 'test/b.js');
  assert.match(failuresOf(refused), /Node's option --loader \.\/own\.mjs/);
});
