'use strict';
// module.findPackageJSON().

const { codedError, invalidArgType, missingArgs } = require('../../agent/errors');
const { dirname, resolve } = require('../modules/path');
const { fileURLToPath, isURL } = require('../url/file_url');
const { findPackageJson, nodeModulesPaths } = require('./loader_binding');
const { packageIn, splitSpecifier } = require('./packages');

/** @param {string} text */
const pathOf = (text) => (text.startsWith('file:') ? fileURLToPath(text) : text);

/**
 * For a package's name, the file at its root. For a path, the nearest one.
 * @param {string | URL} specifier
 * @param {string | URL} [base]
 */
function findPackageJSON(specifier, base = '/') {
  if (arguments.length === 0) throw missingArgs('specifier');
  if (typeof specifier === 'symbol') throw invalidArgType('specifier', 'string', specifier);
  if (typeof base !== 'string' && !isURL(base)) throw invalidArgType('base', 'string', base);
  const [wanted, from] = [pathOf(`${specifier}`), pathOf(`${base}`)];
  const folder = from.endsWith('/') ? from : dirname(from);
  const name = splitSpecifier(wanted)?.name;
  if (!name) {
    const isFolder = /(^|\/)\.{0,2}$/.test(wanted);
    return findPackageJson(resolve(folder, wanted, isFolder ? 'package.json' : ''));
  }
  for (const place of nodeModulesPaths(resolve(folder))) {
    const found = packageIn(`${place}/${name}`);
    if (found) return found.file;
  }
  const message = `Cannot find package '${name}' imported from ${from}`;
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', message);
}

module.exports = { findPackageJSON };
