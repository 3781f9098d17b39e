'use strict';
// Prints results without durations, so that two runs in the same order print the same.

const { write } = require('../../agent/agent_binding');
const { watching } = require('./watching');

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

/** For each test whose heading is out, how many of its children are. @type {Map<Test, number>} */
const printed = new Map();

/**
 * Prints what has become known. Tests that run together still show in the order of the file.
 * @param {Test} test
 */
function reportProgress(test) {
  const { children, path, name } = test;
  if (children.length === 0 || watching.watcher) return;
  if (!printed.has(test) && test.parent) print(path.length - 1, `▶ ${name}`);
  let count = printed.get(test) ?? 0;
  for (; count < children.length && children[count].state !== 'waiting'; count++) {
    const child = children[count];
    if (child.state === 'left out') continue;
    reportProgress(child);
    if (child.state === 'running') break;
    reportEnd(child);
  }
  printed.set(test, count);
}

/** @param {Test} test */
function reportEnd(test) {
  const { path, name, outcome, notes, failure } = test;
  const depth = path.length - 1;
  counts[test.isSuite ? 'suites' : 'tests']++;
  if (!test.isSuite) counts[outcome]++;
  const [word, reason] = outcome === 'todo' ? ['TODO', test.todo] : ['SKIP', test.skip];
  const remark = ` # ${typeof reason === 'string' && reason ? reason : word}`;
  print(
    depth,
    `${MARKS[outcome]} ${name}${outcome === 'pass' || outcome === 'fail' ? '' : remark}`,
  );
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

/** @param {Test} root */
function reportSummary(root) {
  if (root.failure) reportError(root.failure.error, 0);
  for (const note of root.notes) print(0, `ℹ ${note}`);
  for (const [name, count] of Object.entries(counts)) print(0, `ℹ ${name} ${count}`);
}

module.exports = { reportProgress, reportSummary };
