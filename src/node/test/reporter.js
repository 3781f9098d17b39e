'use strict';
// Hands what happens to a file's tests to its report, in the order of the file.

const { isMainThread } = require('../../agent/agent_binding');
const process = require('../modules/process');
const { valuesOf } = require('../process/options');
const { failureOf } = require('./failure');
const { Totals } = require('./totals');
const { watching } = require('./watching');

/** @import { Test } from './runner' */

/**
 * @typedef {object} Report
 * @property {(step: 'enqueue' | 'dequeue' | 'complete', test: Test) => void} [note] as it happens
 * @property {(test: Test) => void} begin before the results of its children, if it has any
 * @property {(test: Test, result: ReturnType<typeof resultOf>) => void} end
 * @property {(root: Test, totals: Totals) => unknown} finish which may give a promise
 * @property {boolean} [needsLoop] so it cannot be finished as the process exits
 */

const totals = new Totals();
/** For each test that has been begun, how many of its children are reported. @type {Map<Test, number>} */
const reported = new Map();
let isFinished = false;

/** @returns {Report} */
function chooseReport() {
  if (
    isMainThread &&
    process.env.GYRE_TEST_PARENT &&
    process.env.GYRE_TEST_PARENT === `${process.ppid}`
  )
    return require('./event_report').toParent();
  const hasReporters = valuesOf('--test-reporter', '--test-reporter-destination').length > 0;
  return hasReporters ? require('./event_report').toReporters() : require('./plain_report');
}

/** @type {Report | undefined} */
let chosen;
const report = () => (watching.watcher ? undefined : (chosen ??= chooseReport()));

/** @param {Test} test one that has ended */
function resultOf(test) {
  const { outcome, path, isSuite } = test;
  const error = failureOf(test);
  return {
    nesting: path.length - 1,
    details: { type: isSuite ? 'suite' : 'test', ...(error && { error }) },
    ...(outcome === 'skipped' && { skip: test.skip || true }),
    ...(outcome === 'todo' && { todo: test.todo || true }),
  };
}

/** @type {NonNullable<Report['note']>} */
function reportStep(step, test) {
  report()?.note?.(step, test);
}

/**
 * Reports what has become known. Tests that run together still show in the order of the file.
 * @param {Test} test
 */
function reportProgress(test) {
  const { children } = test;
  if (children.length === 0 || watching.watcher) return;
  if (!reported.has(test) && test.parent) report()?.begin(test);
  let count = reported.get(test) ?? 0;
  for (; count < children.length && children[count].state !== 'waiting'; count++) {
    const child = children[count];
    if (child.state === 'left out') continue;
    reportProgress(child);
    if (child.state === 'running') break;
    const result = resultOf(child);
    totals.add(result);
    report()?.end(child, result);
  }
  reported.set(test, count);
}

/**
 * @param {Test} root
 * @param {boolean} isExiting or else the loop has nothing more to do
 */
function reportSummary(root, isExiting) {
  if (isFinished || !(isExiting || report()?.needsLoop)) return;
  isFinished = true;
  if (root.failure) totals.success = false;
  return report()?.finish(root, totals);
}

module.exports = { reportProgress, reportStep, reportSummary, resultOf };
