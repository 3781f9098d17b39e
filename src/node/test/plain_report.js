'use strict';
// The usual report. It has no durations, so that two runs in the same order print the same.

const { write } = require('../../agent/agent_binding');
const { remarkOn } = require('./remarks');

const MARKS = { pass: '✔', fail: '✖', skipped: '﹣', todo: '⚠' };

/**
 * @param {number} depth
 * @param {string} text
 */
function print(depth, text) {
  write(1, `${text.replace(/^/gm, '  '.repeat(depth))}\n`);
}

/**
 * @param {import('./runner').Test} test
 * @param {number} depth
 * @param {number} errorDepth
 */
function printDetails({ failure, notes }, depth, errorDepth) {
  if (failure) print(errorDepth, require('../../agent/inspect/inspect').inspect(failure.error));
  for (const note of notes) print(depth, `ℹ ${note}`);
}

/** @type {import('./reporter').Report} */
module.exports = {
  log: ({ path }, message) => print(Math.max(path.length - 1, 0), `ℹ ${message}`),

  begin: ({ path, name }) => print(path.length - 1, `▶ ${name}`),

  end(test, result) {
    const { nesting } = result;
    print(nesting, `${MARKS[test.outcome]} ${test.name}${remarkOn(result)}`);
    printDetails(test, nesting, nesting + 1);
  },

  finish(root, totals) {
    printDetails(root, 0, 0);
    for (const line of totals.lines()) print(0, `ℹ ${line}`);
  },
};
