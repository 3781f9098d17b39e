'use strict';
// Prints results without durations, so that two runs in the same order print the same.

const { write } = require('../../agent/agent_binding');

/** @import { Test } from './runner' */

const MARKS = { pass: '✔', fail: '✖', skipped: '﹣', todo: '⚠' };
const counts = { tests: 0, suites: 0, pass: 0, fail: 0, skipped: 0, todo: 0 };

/**
 * @param {number} depth
 * @param {string} text
 */
function print(depth, text) {
  write(1, `${text.replace(/^/gm, '  '.repeat(depth))}\n`);
}

/** @param {Test} test that has others within it */
function reportStart(test) {
  print(test.depth, `▶ ${test.name}`);
}

/** @param {Test} test */
function reportEnd(test) {
  const { depth, name, outcome, notes, failure } = test;
  counts[test.isSuite ? 'suites' : 'tests']++;
  if (!test.isSuite) counts[outcome]++;
  const remark = { skipped: ' # SKIP', todo: ' # TODO', pass: '', fail: '' }[outcome];
  print(depth, `${MARKS[outcome]} ${name}${remark}`);
  if (failure) reportError(failure.error, depth + 1);
  for (const note of notes) print(depth, `ℹ ${note}`);
}

/**
 * @param {unknown} error
 * @param {number} depth
 */
function reportError(error, depth) {
  print(depth, require('../../agent/inspect/inspect').inspect(error));
}

function reportSummary() {
  for (const [name, count] of Object.entries(counts)) print(0, `ℹ ${name} ${count}`);
}

module.exports = { reportEnd, reportError, reportStart, reportSummary };
