'use strict';
// What an adapter reports its tests to.

const { describeFailure } = require('./failure_text');
const harness = require('./harness_binding');

/** @import { DeclaredTest, RunningTest, Tests } from './adapter' */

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
  /** @type {WeakMap<object, DeclaredTest>} */
  const declared = new WeakMap();

  /** A test is chosen with all that are inside it. @type {(path: string[]) => boolean} */
  const isChosen = (path) =>
    path.length > 0 &&
    ([nameOf(path), String(path.at(-1))].some((name) => pattern.test(name)) ||
      isChosen(path.slice(0, -1)));

  /** @type {Tests['declare']} */
  function declare(path, parent) {
    const name = nameOf(path);
    const parentKey = (parent && keys.get(parent)) ?? 0;
    const key = harness.declare(name, parentKey);
    /** @type {RunningTest} */
    const running = {
      pass: () => harness.end('', key, harness.PASS),
      fail: (error) => harness.end(describeFailure(error, folder), key, harness.FAIL),
      skip: () => harness.end('', key, harness.SKIP),
    };
    keys.set(running, key);
    return {
      isWanted: isChosen(path) && !harness.isLeftOut(key),
      begin() {
        harness.begin(name, key, parentKey);
        return running;
      },
      skip() {
        if (isChosen(path)) harness.skip(name, key);
      },
    };
  }

  return {
    declare,
    declareOnce(runnersTest, path, parent) {
      const test = declared.get(runnersTest) ?? declare(path, parent);
      declared.set(runnersTest, test);
      return test;
    },
    failFile: (error) => harness.failFile(describeFailure(error, folder)),
    finish: () => harness.stop(''),
  };
}

module.exports = { reportingTo };
