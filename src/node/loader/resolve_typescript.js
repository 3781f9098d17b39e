'use strict';
// How TypeScript finds a file that Node would not: by `paths`, with no extension, or by the name
// that it will have once compiled.

const { EXTENSIONS, candidatesFor } = require('../../agent/typescript/file_names');
const { dirname, resolve } = require('../modules/path');
const { isFile, isFolder } = require('./loader_binding');
const { findEntry, isRelative, modulePath } = require('./resolve_require');
const { tsconfigOf } = require('./tsconfig');

/**
 * The path of the file that an absolute path stands for, if there is one.
 * @param {string} path
 * @param {string[]} [extensions]
 */
function findSource(path, extensions = EXTENSIONS) {
  const file =
    candidatesFor(path, extensions).find(isFile) ??
    (isFolder(path) ? findEntry(resolve(path), extensions) : undefined);
  return file && modulePath(file);
}

/**
 * `undefined` leaves the specifier to Node's rules.
 * @param {string} specifier
 * @param {string} importer
 */
function resolveAsTypeScript(specifier, importer) {
  if (isRelative(specifier) || specifier.startsWith('/')) {
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    return findSource(resolve(dirname(importer), specifier) + (namesFolder ? '/' : ''));
  }
  for (const candidate of tsconfigOf(importer)?.candidates(specifier) ?? []) {
    const file = findSource(candidate);
    if (file && !/\.d\.[cm]?ts$/.test(file)) return file;
  }
  return undefined;
}

module.exports = { findSource, resolveAsTypeScript };
