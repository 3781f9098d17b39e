'use strict';
// What the package.json files say about where modules are.

const { codedError } = require('../../agent/errors');
const { dirname } = require('../modules/path');
const { findPackageJson, isFile, readPackage } = require('./loader_binding');

/**
 * @typedef {object} Package
 * @property {string} folder
 * @property {string} file its package.json
 * @property {unknown} name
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

/**
 * @param {string} file
 * @param {Error} error the parser's
 */
function notJson(file, error) {
  return invalidConfig(file, `It is not JSON: ${error.message}`);
}

/** @param {string} folder */
function packageIn(folder) {
  const file = `${folder === '/' ? '' : folder}/package.json`;
  if (!packages.has(file) && isFile(file)) {
    const { name, main, exports, imports } = readPackage(file);
    const entry = typeof main === 'string' ? main : undefined;
    packages.set(file, { folder, file, name, main: entry, exports, imports });
  }
  return packages.get(file);
}

/** @param {string} file */
function packageAround(file) {
  const found = findPackageJson(file);
  return found === undefined ? undefined : packageIn(dirname(found));
}

/**
 * "@scope/name/lib/x" is the package "@scope/name" and the subpath "./lib/x".
 * @param {string} specifier
 */
function splitSpecifier(specifier) {
  const [, name, rest = ''] = /^((?:@[^/\\%]+\/)?[^./\\%][^/\\%]*)(\/.*)?$/s.exec(specifier) ?? [];
  return name === undefined ? undefined : { name, subpath: `.${rest}` };
}

module.exports = { invalidConfig, notJson, packageAround, packageIn, splitSpecifier };
