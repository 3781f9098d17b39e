'use strict';
// What an adapter reports its tests to.

const { describeFailure } = require('./failure_text');
const harness = require('./harness_binding');

/** @import { RunningTest, Tests } from './adapter' */

/** @param {string[]} path */
const nameOf = (path) => path.join(' > ');

/**
 * @param {string | undefined} wanted a regular expression for the names of the tests to run
 * @param {string} folder from which paths are shown
 * @returns {Tests}
 */
function reportingTo(wanted, folder) {
  const pattern = new RegExp(wanted ?? '');
  /** @type {WeakMap<RunningTest, number>} */
  const keys = new WeakMap();

  /** A test is chosen with all that are inside it. @type {(path: string[]) => boolean} */
  const isChosen = (path) =>
    path.length > 0 &&
    ([nameOf(path), String(path.at(-1))].some((name) => pattern.test(name)) ||
      isChosen(path.slice(0, -1)));

  return {
    isWanted: (path) => isChosen(path) && !harness.isLeftOut(nameOf(path)),
    begin(path, parent) {
      const key = harness.begin(nameOf(path), (parent && keys.get(parent)) ?? 0);
      /** @type {RunningTest} */
      const test = {
        pass: () => harness.end('', key, harness.PASS),
        fail: (error) => harness.end(describeFailure(error, folder), key, harness.FAIL),
        skip: () => harness.end('', key, harness.SKIP),
      };
      keys.set(test, key);
      return test;
    },
    skip(path) {
      if (isChosen(path)) harness.skip(nameOf(path));
    },
    failFile: (error) => harness.failFile(describeFailure(error, folder)),
    finish: () => harness.stop(''),
  };
}

module.exports = { reportingTo };
