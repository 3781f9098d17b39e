// Runs `gyre test`, and reads its JSON report.
import assert from 'node:assert/strict';
import { gyre, scratchFolder } from './gyre.mjs';

/** Searches are bounded by their runs, so that a busy machine changes nothing. */
export const BOUNDED = ['--time-limit', '1000', '--runs', '150'];

export const HEAD = `const { test, describe, before, after } = require('node:test');
const assert = require('node:assert/strict'), fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const raceRead = (ms) => Promise.race([fs.promises.stat(__filename).then(() => 'read'), sleep(ms, 'late')]);
`;

export async function testIn(cwd, args = BOUNDED) {
  const { stdout, stderr, code } = await gyre(['test', '--json', ...args], { cwd });
  assert.match(stdout, /^\{/, stderr);
  const report = JSON.parse(stdout);
  return {
    ...report,
    cwd,
    code,
    stderr,
    statuses: Object.fromEntries(report.tests.map(({ name, status }) => [name, status])),
    named: (wanted) => report.tests.find(({ name }) => name === wanted),
    replay: ({ schedule, file }, ...more) => testIn(cwd, ['--schedule', schedule, ...more, file]),
  };
}

/** `text` is the file a.test.js, after HEAD. */
export function testFile(t, text, args) {
  return testIn(scratchFolder(t, { 'a.test.js': HEAD + text }), args);
}

/** The token of a flaky test fails it in the same way. */
export async function assertReplays(report, flaky) {
  const { tests, code, stderr } = await report.replay(flaky);
  const [{ name, status, message }] = tests;
  assert.doesNotMatch(stderr, /^gyre: /m);
  assert.deepEqual([tests.length, name, status, code], [1, flaky.name, 'fail', 1]);
  assert.equal(message.split('\n')[0], flaky.message.split('\n')[0]);
}
