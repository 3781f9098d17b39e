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
