'use strict';
// Hands what happens to the tests of a root to its report, in the order of their declarations.

const { valuesOf } = require('../process/options');
const { failureOf } = require('./failure');
const { Totals } = require('./totals');

/** @import { Test } from './runner' */

/**
 * @typedef {object} Report
 * @property {(step: 'enqueue' | 'dequeue' | 'complete', test: Test) => void} [note] as it happens
 * @property {(test: Test, message: string, data: unknown) => void} log as it happens
 * @property {(test: Test) => void} begin before the results of its children, if it has any
 * @property {(test: Test, result: ReturnType<typeof resultOf>) => void} end
 * @property {(root: Test, totals: Totals) => unknown} finish which may give a promise
 * @property {boolean} [needsLoop] so it cannot be finished as the process exits
 */

/** Whether the command line asks for reporters in place of the plain report. */
function hasReporters() {
  return valuesOf('--test-reporter', '--test-reporter-destination').length > 0;
}

/** @param {Test} test one that has ended */
function resultOf(test) {
  const { outcome, path, isSuite, expectation } = test;
  const error = failureOf(test);
  const isCounted = outcome === 'pass' || outcome === 'fail';
  return {
    nesting: path.length - 1,
    details: { type: isSuite ? 'suite' : 'test', ...(error && { error }) },
    ...(outcome === 'skipped' && { skip: test.skip || true }),
    ...(outcome === 'todo' && { todo: test.todo || true }),
    ...(isCounted && expectation && { expectFailure: expectation.label ?? true }),
  };
}

class Reporter {
  #totals = new Totals();
  /** For each test that has been begun, how many of its children are reported. @type {Map<Test, number>} */
  #reported = new Map();
  isFinished = false;

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
  }

  /**
   * Reports what has become known. Tests that run together still show in the order of the file.
   * @param {Test} test
   */
  advance(test) {
    const { children } = test;
    if (children.length === 0) return;
    if (!this.#reported.has(test) && test.parent) this.report.begin(test);
    let count = this.#reported.get(test) ?? 0;
    for (; count < children.length && children[count].state !== 'waiting'; count++) {
      const child = children[count];
      if (child.state === 'left out') continue;
      this.advance(child);
      if (child.state === 'running') break;
      const result = resultOf(child);
      this.#totals.add(result);
      this.report.end(child, result);
    }
    this.#reported.set(test, count);
  }

  /** @param {Test} root */
  finish(root) {
    if (this.isFinished) return undefined;
    this.isFinished = true;
    if (root.failure) this.#totals.success = false;
    return this.report.finish(root, this.#totals);
  }
}

module.exports = { Reporter, hasReporters, resultOf };
