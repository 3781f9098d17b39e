// node:test's run() and reporters.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, runScript, scratchFolder } from '../support/gyre.mjs';

const files = {
  'a.test.js': `const { describe, it } = require('node:test');
it('a # b', (t) => t.diagnostic('note'));
describe('suite', () => {
  it('bad <1>', () => { throw new TypeError("it's wrong"); });
  it.skip('skipped');
});
it('slow', { timeout: 1 }, () => new Promise(() => {}));`,
  'b.test.js': 'console.log("output"); process.exit(3)',
  'count.mjs': `export default async function* (events) {
    for await (const { type, data } of events) if (type === 'test:fail') yield data.name + ';';
  }`,
};

test('run() gives the events of each file in turn', async () => {
  const { stdout, code } = await runScript(
    `require('node:test').run({ concurrency: 2 }).on('data', ({ type, data }) => {
      const { failureType, cause } = data.details?.error ?? {};
      if (/pass|fail/.test(type)) console.log(data.nesting, data.testNumber, data.name, data.line, failureType, String(cause));
      if (type === 'test:stdout') console.log(data.message.trim());
      if (type === 'test:summary' && !data.file) console.log(JSON.stringify(data.counts));
    })`,
    { files },
  );
  assert.deepEqual(stdout.trim().split('\n'), [
    '0 1 a # b 2 undefined undefined',
    "1 1 bad <1> 4 testCodeFailure TypeError: it's wrong",
    '1 2 skipped 5 undefined undefined',
    '0 2 suite 3 subtestsFailed 1 subtest failed',
    '0 3 slow 7 testTimeoutFailure test timed out after 1ms',
    'output',
    '0 4 b.test.js 1 testCodeFailure test failed',
    '{"tests":5,"failed":2,"passed":1,"cancelled":1,"skipped":1,"todo":0,"topLevel":4,"suites":1}',
  ]);
  assert.equal(code, 0);
});

test('each reporter writes to its own destination', async (t) => {
  const cwd = scratchFolder(t, files);
  const reporters = { dot: 'stdout', tap: 'tap', junit: 'xml', spec: 'spec', './count.mjs': 'own' };
  const words = Object.entries(reporters).flatMap(([name, destination]) => [
    `--test-reporter=${name}`,
    `--test-reporter-destination=${destination}`,
  ]);
  const { stdout, code } = await gyre(['--test', ...words], { cwd });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  assert.equal(code, 1);
  assert.match(stdout, /^\.X\.XXX\n\nFailed tests:/);
  assert.match(read('tap'), /^TAP version 13\n# Subtest: a \\# b\nok 1 - a \\# b\n/);
  assert.match(read('tap'), /\n {4}not ok 1 - bad <1>\n[^]*error: 'it''s wrong'[^]*\n1\.\.4\n/);
  assert.match(read('xml'), /<testcase name="bad &lt;1&gt;" .*classname="suite".*>\n<failure /);
  assert.match(read('spec'), /▶ suite\n {2}✖ bad <1> \([\d.]+ms\)\n/);
  assert.equal(read('own'), 'bad <1>;suite;slow;b.test.js;');
});

test('a file reports through a reporter, also when it is made to exit', async () => {
  const { stdout, code } = await runScript(
    `require('node:test')('open', () => void setInterval(() => {}, 1000))`,
    { args: ['--test-reporter', 'tap', '--test-force-exit'] },
  );
  assert.match(stdout, /\nok 1 - open\n[^]*\n# pass 1\n/);
  assert.equal(code, 0);
});

test('events say why a test has failed, what it logs and that it was meant to fail', async () => {
  const { stdout } = await runScript(
    `require('node:test').run({ timeout: 5000 }).on('data', ({ type, data }) => {
      const { failureType = '', message = '' } = data.details?.error ?? {};
      if (type === 'test:log') console.log(data.message, data.data, data.testId, data.parentId, data.tags);
      if (/pass|fail/.test(type)) console.log([data.name, data.expectFailure, failureType, message].join('|'));
    })`,
    {
      files: {
        'a.test.js': `const { run, test } = require('node:test');
test('logs', { tags: ['A'] }, (t) => t.log('in', [t.workerId, process.env.NODE_TEST_CONTEXT]));
test('known', { expectFailure: { label: 'bug', match: /no/ } }, () => { throw Error('no'); });
test('mended', { expectFailure: '' }, () => {});
test('hook', (t) => t.after(() => { throw 1; }));
test('stray', () => new Promise(() => Promise.reject(Error('lost'))));
test('bare', () => { throw Object.create(null); });
test('unset', { skip: null }, (t) => t.log('runs'));
test({ name: 'nested', fn: () => run({ files: [__filename] }).toArray() });`,
      },
    },
  );
  assert.deepEqual(stdout.trim().split('\n'), [
    "in [ 1, 'child-v8' ] 1 0 [ 'a' ]",
    'logs|||',
    'known|bug||',
    'mended||expectedFailure|test was expected to fail but passed',
    'hook||hookFailed|failed running after hook',
    'stray||unhandledRejection|lost',
    'bare||testCodeFailure|[Object: null prototype] {}',
    'runs undefined 7 0 []',
    'unset|||',
    'nested|||',
  ]);
});

const sharing = {
  'a.test.js': `const { beforeEach, test } = require('node:test');
    beforeEach((t) => console.log('>', t.name, require('path').basename(t.filePath), globalThis.ready));
    test('a', { tags: ['db'] });
    test('slow', { tags: ['db', 'slow:1'] });`,
  'b.test.mjs': `import { test } from 'node:test'; await test('b', { tags: ['db'] });`,
  'c.test.js': 'throw Error("broken")',
  'setup.mjs': `let timer;
    export async function globalSetup() { globalThis.ready = await true; timer = setInterval(() => {}, 1000); console.log('> up'); }
    export function globalTeardown() { clearInterval(timer); console.log('> down'); }`,
};
const marked = (text) => text.match(/(?<=^> ).*/gm);

test('without isolation, files share the process, its hooks and its setup', async (t) => {
  const cwd = scratchFolder(t, sharing);
  const filter = 'DB and not (slow:* || other)';
  const expected = ['up', 'a a.test.js true', 'b b.test.mjs true', 'down'];
  const words = ['--test', '--test-isolation', 'none', '--test-global-setup=setup.mjs'];
  const command = await gyre([...words, '--experimental-test-tag-filter', filter], { cwd });
  assert.deepEqual(marked(command.stdout), expected);
  assert.match(command.stdout, /✖ c\.test\.js\n {2}Error: broken[^]*ℹ pass 2\nℹ fail 1\n/);
  assert.equal(command.code, 1);

  const options = { isolation: 'none', globalSetupPath: 'setup.mjs', testTagFilters: filter };
  const script = `require('node:test').run(${JSON.stringify(options)})
    .on('test:summary', ({ counts }) => console.log('>', counts.passed, counts.failed))`;
  const called = await gyre(['-e', script], { cwd });
  assert.deepEqual([marked(called.stdout), called.code], [[...expected, '2 1'], 0]);
});

test('--test runs a shard within one global setup, and no test if that fails', async (t) => {
  const cwd = scratchFolder(t, { ...sharing, 'bad.js': 'exports.globalSetup = () => nothing;' });
  const words = ['--test', '--test-global-setup', 'setup.mjs', '--test-shard=1/3'];
  for (const more of [[], ['--test-concurrency=2']]) {
    const { stdout, code } = await gyre([...words, ...more], { cwd });
    const lines = ['a a.test.js undefined', 'down', 'slow a.test.js undefined', 'up'];
    assert.deepEqual([marked(stdout).sort(), code], [lines, 0]);
  }
  for (const more of [[], ['--test'], ['--test', '--test-reporter=tap']]) {
    const { stdout, stderr, code } = await gyre(
      [...more, '--test-global-setup=bad.js', 'a.test.js'],
      { cwd },
    );
    assert.match(stdout + stderr, /nothing is not defined/);
    assert.deepEqual([marked(stdout), code], [null, 1]);
  }
});

test('a signal to --test ends the process of its file', async (t) => {
  const cwd = scratchFolder(t, {
    'a.test.js': `setInterval(() => {}, 1000); process.kill(process.ppid, 'SIGTERM');`,
  });
  assert.equal((await gyre(['--test'], { cwd })).code, 1);
  const { stdout, code } = await gyre(['--test', '--test-reporter=tap'], { cwd });
  assert.match(stdout, /# Interrupted while running: a\.test\.js\n[^]*# cancelled 1\n/);
  assert.equal(code, 1);
});

test('a module mock stands for both files of a package that has two', async () => {
  const { stdout } = await runScript(
    `const mock = require('node:test').mock.module('two', { exports: { kind: 'mock' } });
    import('two').then(({ kind }) => {
      console.log(kind, require('two').kind);
      mock.restore();
      console.log(require('two').kind);
    });`,
    {
      files: {
        'node_modules/two/package.json': '{"exports":{"import":"./a.mjs","require":"./a.cjs"}}',
        'node_modules/two/a.mjs': 'export const kind = "module";',
        'node_modules/two/a.cjs': 'exports.kind = "script";',
      },
    },
  );
  assert.equal(stdout, 'mock mock\nscript\n');
});
