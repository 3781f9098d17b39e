import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root, runScript, scratchFolder } from '../support/gyre.mjs';

const head =
  "const { test, describe, it, before, after, beforeEach, afterEach } = require('node:test');";

test('suites run in order between their hooks', async () => {
  const { stdout, code } = await runScript(`${head}
    const say = (text) => () => console.log(text);
    after(say('all done'));
    describe('suite', () => {
      before(say('before')); after(say('after')); beforeEach(say('each')); afterEach(say('end'));
      it('calls back', (t, done) => setTimeout(done));
      it.skip('skipped', say('never'));
    });
    test('parent', async (t) => {
      t.plan(2);
      const max = t.mock.method(Math, 'max', () => 0);
      await t.test('child', () => Math.max(1, 2));
      t.assert.deepEqual(max.mock.calls[0].arguments, [1, 2]);
    });
    test('restored', () => console.log(Math.max(1, 2)));`);
  assert.deepEqual(stdout.split('\n'), [
    ...['▶ suite', 'before', 'each', 'end', '  ✔ calls back', '  ﹣ skipped # SKIP', 'after'],
    ...['✔ suite', '▶ parent', '  ✔ child', '✔ parent', '2', '✔ restored', 'all done'],
    ...[
      'ℹ tests 5',
      'ℹ suites 1',
      'ℹ pass 4',
      'ℹ fail 0',
      'ℹ cancelled 0',
      'ℹ skipped 1',
      'ℹ todo 0',
      '',
    ],
  ]);
  assert.equal(code, 0);
});

test('each way to fail is reported, and the rest still run', async () => {
  const { stdout, code } = await runScript(`${head}
    const never = () => new Promise(() => {});
    test('throws', () => { throw new Error('thrown'); });
    test('throws later', () => { setTimeout(() => { throw new Error('uncaught'); }); return never(); });
    test('hangs', never);
    test('slow', { timeout: 1 }, (t) => require('timers/promises').setTimeout(1e6, 0, t));
    test('passes', () => {});`);
  for (const reason of ['thrown', 'uncaught', 'still pending', 'timed out after 1ms']) {
    assert.match(stdout, new RegExp(`^✖ .*\n  Error: .*${reason}`, 'm'));
  }
  assert.match(stdout, /^ℹ pass 1\nℹ fail 2\nℹ cancelled 2$/m);
  assert.equal(code, 1);
});

test('the hooks of a file surround tests that it awaits one by one', async () => {
  const { stdout } = await runScript(
    `import { test, before, after } from 'node:test';
    before(() => new Promise(setImmediate).then(() => console.log('before')));
    after(() => console.log('after'));
    for (const name of 'abc') await test(name);`,
    { name: 'main.mjs' },
  );
  assert.match(stdout, /^before\n✔ a\n✔ b\n✔ c\nafter\nℹ tests 3/);
});

test('tests are chosen by name', async () => {
  const { stdout } = await runScript(
    `${head}
    describe('cache', () => { it('reads'); it('writes'); });
    describe('queue', () => { it('Reads ahead'); it('reads slowly'); });
    describe('other', () => { before(() => console.log('never')); it('waits'); });`,
    { args: ['--test-name-pattern=/^reads/i', '--test-skip-pattern', 'queue reads slow'] },
  );
  assert.match(stdout, /^▶ cache\n {2}✔ reads\n✔ cache\n▶ queue\n {2}✔ Reads ahead\n✔ queue\nℹ/);
});

test('tests that run together are reported in order, each with its own error', async () => {
  const { stdout, code } = await runScript(`${head}
    describe('both', { concurrency: true }, () => {
      it('first', (t, done) => setImmediate(() => setImmediate(() => { throw new Error('late'); })));
      it('second', (t, done) => setImmediate(done));
      it('third', (t, done) => void Promise.reject(new Error('rejected')));
    });`);
  assert.match(stdout, /✖ first\n +Error: late[^✔]*✔ second\n +✖ third\n +Error: rejected/);
  assert.equal(code, 1);
});

test('whatever goes wrong outside a test body fails the file', async () => {
  for (const text of [
    "before(() => { throw new Error('oops'); }); test('a');",
    "after(() => { throw new Error('oops'); }); test('a');",
    "describe('a', () => { it('b'); throw new Error('oops'); });",
    "test('a', () => void setImmediate(() => { throw new Error('oops'); }));",
    "test('a'); throw new Error('oops');",
  ]) {
    const { stdout, code } = await runScript(head + text);
    assert.match(stdout, /Error: oops/, text);
    assert.equal(code, 1, text);
  }
});

test('--test finds the test files, and names those that fail', async (t) => {
  const passing = `${head} test('passes');`;
  const failing = `${head} test('fails', () => { throw 1; });`;
  const cwd = scratchFolder(t, {
    'a.test.js': passing,
    'test/[b].js': failing,
    'other.js': failing,
    'node_modules/c/c.test.js': failing,
  });
  const run = (...args) => gyre(['--test', ...args], { cwd });
  const all = await run();
  assert.match(all.stdout, /^# a.test.js\n✔ passes\n[^]*ℹ files 2\n✖ test\/\[b\].js\n$/);
  assert.equal(all.code, 1);
  assert.equal((await run('*.test.js')).code, 0);
  assert.equal((await run('--test-skip-pattern=fails', 'test/[b].js')).code, 0);
  assert.match((await run('none.js')).stderr, /Could not find 'none.js'/);
  assert.match((await run('--virtual-time')).stderr, /--test takes only Node's options/);
});

test('module mocks work, and snapshots are compared and written as by Node', async (t) => {
  const cwd = scratchFolder(t);
  cpSync(join(root, 'tests/fixtures/node-test'), cwd, { recursive: true });
  const run = () => gyre(['mocks.test.mjs'], { cwd });
  assert.match((await run()).stdout, /pass 4\nℹ fail 0/);

  const snapshots = join(cwd, 'mocks.test.mjs.snapshot');
  const nodes = readFileSync(snapshots, 'utf8');
  writeFileSync(snapshots, nodes.replace('6', '7'));
  assert.match((await run()).stdout, /✖ snapshots\n.*AssertionError/);
  rmSync(snapshots);
  assert.match((await run()).stdout, /✖ snapshots\n.*Cannot read snapshot file/);
  assert.equal(existsSync(snapshots), false);
  await gyre(['--test-update-snapshots', 'mocks.test.mjs'], { cwd });
  assert.equal(readFileSync(snapshots, 'utf8'), nodes);
});
