'use strict';
// Where `gyre test` takes the place of the reporter.

/** @import { Test } from './runner' */

/**
 * @typedef {object} Watcher
 * @property {(test: Test) => boolean} isWanted for a test or suite that is about to run
 * @property {(test: Test) => unknown} begin before the `beforeEach` hooks of a test
 * @property {(test: Test) => void} end of a test, a suite or the root, begun or not
 * @property {() => unknown} idle when all that is declared has ended, the `after` hooks too
 */

/** @type {{ watcher?: Watcher }} */
const watching = {};

module.exports = { watching };
