'use strict';
// Which files are the tests of a config.

const { isFile, readSource } = require('../../../node/loader/loader_binding');
const { readdirSync } = /** @type {any} */ (require('../../../node/modules/fs'));
const { relative, resolve } = require('../../../node/modules/path');
const { compilePattern } = require('../../../node/path/pattern');

/** @import { Config } from './config' */

/** @type {Map<string, { match(path: string): boolean }>} */
const patterns = new Map();

/**
 * @param {string} path
 * @param {string} pattern
 */
function matchesGlob(path, pattern) {
  if (!patterns.has(pattern)) patterns.set(pattern, compilePattern(pattern, { dot: true }));
  return Boolean(patterns.get(pattern)?.match(path));
}

/** @param {Config} config */
function folderOf({ root, test }) {
  return resolve(root, test.dir ?? '');
}

/**
 * A pattern that names a folder stands for all that is in it.
 * @param {string} path an absolute one
 * @param {string} folder
 * @param {string[]} list
 */
function isAmong(path, folder, list) {
  return list.some((pattern) => {
    const within = pattern.replace(/^\.\/|\/$/g, '');
    const name = pattern.startsWith('/') ? path : relative(folder, path);
    return matchesGlob(name, within) || matchesGlob(name, `${within}/**`);
  });
}

/**
 * @param {string} path
 * @param {Config} config
 */
function isExcluded(path, config) {
  /** @type {{ include: string[], exclude: string[] }} */
  const { include, exclude } = config.test;
  const negated = include.filter((each) => each.startsWith('!')).map((each) => each.slice(1));
  return isAmong(path, folderOf(config), [...exclude, ...negated]);
}

/**
 * @param {string} file
 * @param {Config} config
 */
function isTestFile(file, config) {
  const { include, includeSource = [] } = config.test;
  const isIncluded =
    isAmong(file, folderOf(config), include) ||
    (isAmong(file, folderOf(config), includeSource) &&
      readSource(file).includes('import.meta.vitest'));
  return isIncluded && !isExcluded(file, config);
}

/** @param {Config} config */
function testFilesOf(config) {
  const files = [];
  const folders = [folderOf(config)];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) files.push(path);
      else if (entry.name !== 'node_modules' && !isExcluded(`${path}/*`, config))
        folders.push(path);
    }
  }
  const { filters } = config;
  return files
    .filter(
      (file) =>
        filters.length === 0 || filters.some((part) => file.includes(part.replace(/^\.\//, '/'))),
    )
    .filter((file) => isTestFile(file, config) && isFile(file));
}

module.exports = { isAmong, isTestFile, matchesGlob, testFilesOf };
