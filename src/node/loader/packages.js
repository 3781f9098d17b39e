'use strict';
// package.json files, each read once, and what they say about a file's format.

const { codedError } = require('../../agent/errors');
const { dirname, extname } = require('../modules/path');
const { findPackageJson, isFile, readSource } = require('./loader_binding');

/**
 * @typedef {object} Package
 * @property {string} folder
 * @property {string} file its package.json
 * @property {unknown} name
 * @property {unknown} type
 * @property {string} [main]
 * @property {unknown} exports
 * @property {unknown} imports
 */

/** @type {Map<string, Package>} */
const packages = new Map();

/**
 * @param {string} file
 * @param {string} reason
 */
function invalidConfig(file, reason) {
  return codedError(
    Error,
    'ERR_INVALID_PACKAGE_CONFIG',
    `Invalid package config ${file}. ${reason}`,
  );
}

/** @param {string} file */
function parse(file) {
  const text = readSource(file);
  try {
    return Object(JSON.parse(text));
  } catch (error) {
    throw invalidConfig(file, `It is not JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string} folder */
function packageIn(folder) {
  const file = `${folder === '/' ? '' : folder}/package.json`;
  if (!packages.has(file) && isFile(file)) {
    const { name, type, main, exports, imports } = parse(file);
    const entry = typeof main === 'string' ? main : undefined;
    packages.set(file, { folder, file, name, type, main: entry, exports, imports });
  }
  return packages.get(file);
}

/** @param {string} file */
function packageAround(file) {
  const found = findPackageJson(file);
  return found === undefined ? undefined : packageIn(dirname(found));
}

/**
 * `undefined` when only the file's syntax can tell.
 * @param {string} file
 * @returns {'module' | 'commonjs' | undefined}
 */
function declaredFormat(file) {
  const extension = extname(file);
  if (extension === '.mjs') return 'module';
  if (extension === '.cjs') return 'commonjs';
  if (extension !== '.js' && extension !== '') return undefined;
  const type = packageAround(file)?.type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/**
 * "@scope/name/lib/x" is the package "@scope/name" and the subpath "./lib/x".
 * @param {string} specifier
 */
function splitSpecifier(specifier) {
  const [, name, rest = ''] = /^((?:@[^/\\%]+\/)?[^./\\%][^/\\%]*)(\/.*)?$/s.exec(specifier) ?? [];
  return name === undefined ? undefined : { name, subpath: `.${rest}` };
}

module.exports = { declaredFormat, invalidConfig, packageAround, packageIn, splitSpecifier };
