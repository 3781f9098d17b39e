'use strict';
// Making and listing folders, and walking down a path.

const { validateBoolean } = require('../../agent/validate');
const { errno, fs: constants } = require('../constants_binding');
const { childPath, decode, needsBytes, toMode, toTextPath } = require('./arguments');
const binding = require('./fs_binding');
const { ignoring, nextTick, step } = require('./plan');
const { Dirent, toStats } = require('./stats');

/** @typedef {import('./arguments').Path} Path */
/** @typedef {import('./arguments').Options} Options */
/** @typedef {import('./plan').Steps} Steps */

const paths = () => require('../modules/path');

/** @param {Path} path */
const stat = (path) => step(binding.stat, [path, false], toStats);
/** @param {Path} path */
const lstat = (path) => step(binding.lstat, [path, false], toStats);

/**
 * @param {string} path
 * @param {number} mode
 * @param {boolean} [hasParent]
 * @returns {Steps} the first folder that had to be made
 */
function* makeWithParents(path, mode, hasParent = false) {
  try {
    yield step(binding.mkdir, [path, mode]);
    return path;
  } catch (/** @type {any} */ error) {
    const parent = paths().dirname(path);
    if (error.code === 'ENOENT' && !hasParent && parent !== path && path !== '') {
      const first = yield makeWithParents(parent, mode);
      const last = yield makeWithParents(path, mode, true);
      return first ?? last;
    }
    const mayExist = !['ENOENT', 'ENOTDIR', 'EACCES'].includes(error.code);
    const existing = mayExist && (yield ignoring(['ENOENT'], stat(path)));
    const isDanglingLink = error.code === 'EEXIST' && !existing;
    if (isDanglingLink) throw require('./errors').callFailed(-errno.ENOENT, 'mkdir', path);
    if (!existing || !existing.isDirectory()) throw error;
  }
}

/**
 * @param {Path} path
 * @param {any} options
 */
function mkdir(path, options) {
  const isMode = typeof options === 'number' || typeof options === 'string';
  const { recursive = false, mode } = isMode ? { mode: options } : (options ?? {});
  validateBoolean(recursive, 'options.recursive');
  const bits = toMode(mode, 0o777, isMode ? 'mode' : 'options.mode');
  return recursive ? makeWithParents(toTextPath(path), bits) : step(binding.mkdir, [path, bits]);
}

/**
 * @param {any[]} listing names and types, in turn
 * @param {Path} folder
 * @param {unknown} encoding
 * @returns {any[]}
 */
function toDirents(listing, folder, encoding) {
  const entries = [];
  for (let i = 0; i < listing.length; i += 2) {
    entries.push(new Dirent(decode(listing[i], encoding), listing[i + 1], folder));
  }
  return entries;
}

/**
 * @param {Path} folder
 * @param {unknown} [encoding]
 */
function listEntries(folder, encoding) {
  const args = [folder, needsBytes(encoding)];
  return step(binding.scandir, args, (listing) => toDirents(listing, folder, encoding));
}

/**
 * Breadth first, and through links to folders.
 * @param {Path} root
 * @param {Options} options
 * @returns {Steps}
 */
function* listTree(root, { encoding, withFileTypes }) {
  const results = [];
  /** @type {{folder: Path, prefix?: Path}[]} */
  const queue = [{ folder: root }];
  for (const { folder, prefix } of queue) {
    const entries = yield listEntries(folder, encoding);
    for (const entry of entries) {
      const name = prefix === undefined ? entry.name : childPath(prefix, entry.name);
      results.push(withFileTypes ? entry : name);
      const path = childPath(folder, entry.name);
      const unreachable = ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES'];
      const target = entry.isSymbolicLink() ? yield ignoring(unreachable, stat(path)) : entry;
      if (target?.isDirectory()) queue.push({ folder: path, prefix: name });
    }
  }
  return results;
}

/**
 * @param {Path} folder
 * @param {Options} options
 */
function readdir(folder, options) {
  const { encoding, recursive, withFileTypes } = options;
  validateBoolean(recursive ?? false, 'options.recursive');
  if (recursive) return listTree(folder, options);
  if (withFileTypes) return listEntries(folder, encoding);
  return step(binding.scandir, [folder, needsBytes(encoding)], (/** @type {any[]} */ listing) =>
    listing.filter((_, i) => i % 2 === 0).map((name) => decode(name, encoding)),
  );
}

/**
 * `fs.realpath`, which unlike its `native` form looks at one part of the path at a time.
 * @param {string} path
 * @param {any} encoding
 * @returns {Steps}
 */
function* resolveLinks(path, encoding) {
  const partsOf = (/** @type {string} */ absolute) => absolute.split('/').filter(Boolean);
  const notLinks = new Set();
  let parts = partsOf(paths().resolve(path));
  let resolved = '';
  yield nextTick;
  while (parts.length > 0) {
    const candidate = `${resolved}/${parts.shift()}`;
    if (notLinks.has(candidate) || !(yield lstat(candidate)).isSymbolicLink()) {
      notLinks.add(candidate);
      resolved = candidate;
      yield nextTick;
      continue;
    }
    // A link that dangles or loops fails here.
    const type = (yield stat(candidate)).mode & constants.S_IFMT;
    const target = yield step(binding.readlink, [candidate, false]);
    const followed = paths().resolve(resolved || '/', target, ...parts);
    // What /dev/stdin leads to may have no name in the file system.
    const mayBeNameless = type === constants.S_IFIFO || type === constants.S_IFSOCK;
    parts = mayBeNameless && /^\w+:\[/.test(target) ? [] : partsOf(followed);
    resolved = parts.length > 0 ? '' : followed;
  }
  resolved ||= '/';
  if (!needsBytes(encoding)) return resolved;
  return decode(new Uint8Array(require('../modules/buffer').Buffer.from(resolved)), encoding);
}

module.exports = {
  listEntries,
  lstat,
  makeWithParents,
  mkdir,
  readdir,
  resolveLinks,
  stat,
  toDirents,
};
