'use strict';
// The tsconfig.json that governs a file.

const { dirname, join, resolve } = require('../modules/path');
const { isFile, isFolder } = require('./loader_binding');

/**
 * @typedef {object} Tsconfig
 * @property {import('../../agent/typescript/transform').CompilerOptions} compilerOptions
 * @property {(specifier: string) => string[]} candidates what `paths` and `baseUrl` make of a name
 * @property {(file: string) => unknown} includes
 * @property {string[]} references the files of the configs that it refers to
 */

/** @type {Map<string, Tsconfig>} */
const configs = new Map();
/** @type {Map<string, string | undefined>} */
const nearestByFolder = new Map();

/**
 * @param {string} path
 * @returns {Tsconfig}
 */
function parse(path) {
  const { createFilesMatcher, createPathsMatcher, parseTsconfig } = require('get-tsconfig');
  const found = { path, config: parseTsconfig(path) };
  return {
    compilerOptions: found.config.compilerOptions ?? {},
    candidates: createPathsMatcher(found) ?? (() => []),
    includes: (file) => createFilesMatcher(found, true)(file),
    references: (found.config.references ?? [])
      .map((reference) => resolve(dirname(path), reference.path))
      .map((target) => (isFolder(target) ? join(target, 'tsconfig.json') : target))
      .filter(isFile),
  };
}

/** @param {string} path */
function read(path) {
  try {
    if (!configs.has(path)) configs.set(path, parse(path));
  } catch (/** @type {any} */ error) {
    throw new Error(`Cannot use ${path}: ${error.message}`, { cause: error });
  }
  return /** @type {Tsconfig} */ (configs.get(path));
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function nearest(folder) {
  if (!nearestByFolder.has(folder)) {
    const path = join(folder, 'tsconfig.json');
    const isTop = folder === dirname(folder);
    nearestByFolder.set(folder, isFile(path) ? path : isTop ? undefined : nearest(dirname(folder)));
  }
  return nearestByFolder.get(folder);
}

/**
 * The nearest one; or one that it refers to, if only that includes the file. A package has none.
 * @param {string} file an absolute path
 */
function tsconfigOf(file) {
  const path = file.includes('/node_modules/') ? undefined : nearest(dirname(file));
  if (path === undefined) return undefined;
  const config = read(path);
  if (config.references.length === 0 || config.includes(file)) return config;
  return config.references.map(read).find((other) => other.includes(file)) ?? config;
}

module.exports = { tsconfigOf };
