'use strict';
// From the events of jest-circus, Jest's test framework, to gyre's.

const { inspect } = require('../../../agent/inspect/inspect');
const { describedFailure } = require('../common/failure');

/** @import { RunningTest, Tests } from '../../adapter' */

/**
 * @param {any} block
 * @returns {any[]}
 */
function testsIn(block) {
  return block.children.flatMap((/** @type {any} */ it) => (it.type === 'test' ? it : testsIn(it)));
}

/**
 * @param {any} item a test or a block
 * @returns {string[]}
 */
function namesOf({ name, parent }) {
  return parent ? [...namesOf(parent), name] : [];
}

/** @param {any} entry what was thrown; or that, and an error from where the test was declared */
function failureOf(entry) {
  const [thrown, declared] = Array.isArray(entry) ? entry : [entry];
  if (thrown?.stack || !declared) return thrown;
  const text = typeof thrown === 'string' ? thrown : inspect(thrown);
  return describedFailure(thrown === undefined ? declared.message : text, declared.stack);
}

/**
 * @param {Tests} tests
 * @param {string[]} outerPath
 * @param {number} major Jest's version
 */
function handlerOfEvents(tests, outerPath, major) {
  /** @type {Map<object, RunningTest>} */
  const underWay = new Map();
  /** Those that are not wanted, or have their verdict: of a retried test, the first try counts. */
  const settled = new Set();
  const declared = (/** @type {any} */ test) =>
    tests.declareOnce(test, [...outerPath, ...namesOf(test)]);

  /** @param {any} test */
  function begin(test) {
    if (!settled.has(test) && !underWay.has(test)) underWay.set(test, declared(test).begin());
  }

  /** @param {any} test */
  function choose(test) {
    if (!declared(test).isWanted) {
      test.mode = 'skip';
      settled.add(test);
    }
    // Before version 30, the bodies of concurrent tests start ahead of all other tests.
    if (test.concurrent && major < 30) begin(test);
  }

  /**
   * @param {any} test
   * @param {boolean} hasRun
   */
  function end(test, hasRun) {
    if (settled.has(test)) return;
    settled.add(test);
    const running = underWay.get(test);
    if (!running) declared(test).skip();
    else if (!hasRun) running.skip();
    else if (test.errors.length > 0) running.fail(failureOf(test.errors[0]));
    else running.pass();
  }

  return (/** @type {any} */ { name, test }, /** @type {any} */ state) => {
    if (name === 'run_start') testsIn(state.rootDescribeBlock).forEach(choose);
    else if (name === 'test_started' || name === 'test_fn_start') begin(test);
    else if (name === 'test_skip' || name === 'test_todo') end(test, false);
    else if (name === 'test_done') end(test, true);
  };
}

module.exports = { handlerOfEvents };
