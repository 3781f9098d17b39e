'use strict';
// Test files, for the runners that have no function that lists them.

const { isFile, isFolder, readSource } = require('../../../node/loader/loader_binding');
const { globSync } = /** @type {any} */ (require('../../../node/modules/fs'));
const { basename, resolve } = require('../../../node/modules/path');

const SCRIPT = '*.{js,cjs,mjs,jsx,ts,cts,mts,tsx}';

/**
 * The files that the patterns name, outside node_modules. A folder stands for all scripts in it.
 * @param {string[]} patterns
 */
function filesOf(patterns) {
  const exclude = (/** @type {string} */ path) => basename(path) === 'node_modules';
  /** @type {(pattern: string) => string[]} */
  const matches = (pattern) => globSync(pattern, { exclude });
  const files = patterns
    .flatMap(matches)
    .flatMap((path) => (isFolder(path) ? matches(`${path}/**/${SCRIPT}`) : [path]))
    .filter((path) => isFile(path) && !/\.d\.[cm]?ts$/.test(path))
    .map((path) => resolve(path));
  return [...new Set(files)];
}

/**
 * Whether the text of a file calls a function such as `test` or `it`. This tells the two kinds of
 * file apart before either has been run.
 * @param {string} file
 */
function declaresTests(file) {
  return /\b(describe|context|suite|specify|it|test)(\.only|\.skip)?\s*\(/.test(readSource(file));
}

module.exports = { SCRIPT, declaresTests, filesOf };
