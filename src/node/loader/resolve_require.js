'use strict';
// From what `require` is given to a file.

const { resolve } = require('../modules/path');
const { isFile, isFolder, realPath } = require('./loader_binding');
const { packageAround, packageIn, splitSpecifier } = require('./packages');

/** @import { Package } from './packages' */
/** @typedef {import('./package_maps').Query['condition']} Condition */

/** --preserve-symlinks and --preserve-symlinks-main. */
const keepsLinks = { ofModules: false, ofMain: false };

/**
 * The path that a file is known by as a module.
 * @param {string} path
 */
function modulePath(path, isMain = false) {
  return (isMain ? keepsLinks.ofMain : keepsLinks.ofModules) ? resolve(path) : realPath(path);
}

/** @param {string} request */
function isRelative(request) {
  return /^\.\.?(\/|$)/.test(request);
}

/**
 * @param {string} request
 * @param {string} [advice]
 */
function notFound(request, advice = '') {
  const error = new Error(`Cannot find module '${request}'${advice}`);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND' });
}

/**
 * @param {string} path
 * @param {string[]} endings
 */
function findWithEnding(path, endings) {
  const ending = endings.find((candidate) => isFile(path + candidate));
  return ending === undefined ? undefined : path + ending;
}

/**
 * The file that a folder stands for: its package's "main", or else its index.
 * @param {string} folder
 * @param {string[]} extensions
 */
function findEntry(folder, extensions) {
  const main = packageIn(folder)?.main;
  const path = main && resolve(folder, main);
  const entry =
    path &&
    (findWithEnding(path, ['', ...extensions]) ?? findWithEnding(`${path}/index`, extensions));
  return entry || findWithEnding(`${folder}/index`, extensions);
}

/**
 * @param {string} path what a package's map has named
 * @param {Package} owner
 */
function requireExisting(path, owner) {
  if (isFile(path)) return path;
  throw Object.assign(notFound(path), { path: owner.file });
}

/**
 * @param {Package} owner
 * @param {string} subpath
 * @param {Condition} condition
 */
function findExport(owner, subpath, condition) {
  const { resolveExport } = require('./package_maps');
  return requireExisting(resolveExport(owner, subpath, condition), owner);
}

/**
 * @param {string} request
 * @param {string} base
 * @param {string[]} extensions
 * @param {Condition} condition
 */
function findFrom(request, base, extensions, condition) {
  const parts = splitSpecifier(request);
  const owner = parts && packageIn(resolve(base, parts.name));
  if (parts && owner?.exports != null) return findExport(owner, parts.subpath, condition);

  const path = resolve(base, request);
  const namesFolder = /(^|\/)\.{0,2}$/.test(request);
  const file = namesFolder ? undefined : findWithEnding(path, ['', ...extensions]);
  if (file || !isFolder(path)) return file;
  const entry = findEntry(path, extensions);
  const main = packageIn(path)?.main;
  if (entry || !main) return entry;
  throw notFound(
    resolve(path, main),
    '. Please verify that the package.json has a valid "main" entry',
  );
}

/**
 * @param {string} request
 * @param {string[]} bases
 * @param {string[]} extensions
 * @param {Condition} [condition]
 */
function findPath(request, bases, extensions, condition = 'require', isMain = false) {
  const isAbsolute = request.startsWith('/');
  for (const base of isAbsolute ? ['/'] : bases) {
    const file =
      (isAbsolute || isRelative(request) || isFolder(base)) &&
      findFrom(request, base, extensions, condition);
    if (file) return modulePath(file, isMain);
  }
  return undefined;
}

/**
 * What a file's own package answers: "#name", or the package's name. An absolute path, another
 * package's specifier, or `undefined`.
 * @param {string} request
 * @param {string} importer
 * @param {Condition} [condition]
 */
function findInOwnPackage(request, importer, condition = 'require') {
  const parts = splitSpecifier(request);
  const owner = parts && packageAround(importer);
  if (!parts || !owner) return undefined;
  if (request.startsWith('#') && owner.imports != null) {
    const target = require('./package_maps').resolveImport(owner, request, condition, importer);
    return target.startsWith('/') ? modulePath(requireExisting(target, owner)) : target;
  }
  const isSelf = owner.name === parts.name && owner.exports != null;
  return isSelf ? modulePath(findExport(owner, parts.subpath, condition)) : undefined;
}

module.exports = {
  findEntry,
  findInOwnPackage,
  findPath,
  isRelative,
  keepsLinks,
  modulePath,
  notFound,
};
