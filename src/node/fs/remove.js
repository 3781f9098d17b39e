'use strict';
// fs.rm and fs.rmdir.

const {
  validateBoolean,
  validateInt32,
  validateObject,
  validateUint32,
} = require('../../agent/validate');
const { joinPaths } = require('./arguments');
const { lstat } = require('./folders');
const binding = require('./fs_binding');
const { customStep, ignoring, step, together } = require('./plan');

/** @typedef {import('./arguments').Path} Path */
/** @typedef {import('./plan').Steps} Steps */
/** @typedef {{force: boolean, recursive: boolean, maxRetries: number, retryDelay: number}} Options */

const DEFAULTS = { force: false, recursive: false, maxRetries: 0, retryDelay: 100 };
const NOT_EMPTY = ['ENOTEMPTY', 'EEXIST', 'EPERM'];
const MAY_PASS = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'];

/** @param {number} delay */
function pause(delay) {
  return customStep((callback) =>
    require('../timers/timers_binding').setTimeout(callback, delay, null),
  );
}

/**
 * @param {Path} folder
 * @returns {Steps} the paths of what it holds; as bytes, where a name is not UTF-8
 */
function* childrenOf(folder) {
  let listing = yield step(binding.scandir, [folder, false]);
  if (listing.join().includes('\uFFFD')) listing = yield step(binding.scandir, [folder, true]);
  const names = /** @type {Path[]} */ (listing).filter((_, i) => i % 2 === 0);
  // Not `path.join`: dropping a `..` that follows a link would name another folder.
  return names.map((name) => joinPaths(folder, '/', name));
}

/**
 * @param {Path} path
 * @param {Options} options
 * @returns {Steps}
 */
function* removeOnce(path, options) {
  if (!(yield lstat(path)).isDirectory()) return yield step(binding.unlink, [path]);
  try {
    return yield step(binding.rmdir, [path]);
  } catch (/** @type {any} */ error) {
    if (!NOT_EMPTY.includes(error.code)) throw error;
  }
  /** @type {Path[]} */
  const children = yield childrenOf(path);
  if (children.length > 0) yield together(children.map((child) => removeTree(child, options)));
  yield step(binding.rmdir, [path]);
}

/**
 * @param {Path} path
 * @param {Options} options
 * @returns {Steps}
 */
function* removeTree(path, options) {
  for (let attempt = 1; ; attempt++) {
    try {
      return yield* removeOnce(path, options);
    } catch (/** @type {any} */ error) {
      if (error.code === 'ENOENT') return;
      if (attempt > options.maxRetries || !MAY_PASS.includes(error.code)) throw error;
    }
    yield pause(attempt * options.retryDelay);
  }
}

/**
 * @param {Path} path
 * @param {Options} options
 * @returns {Steps}
 */
function* remove(path, options) {
  const file = yield ignoring(options.force ? ['ENOENT'] : [], lstat(path));
  if (file?.isDirectory() && !options.recursive) {
    throw require('./errors').refusal('ERR_FS_EISDIR', 'rm', `${path}`, 'is a directory');
  }
  yield* removeTree(path, options);
}

/**
 * @param {Path} path
 * @param {object} [given]
 */
function rm(path, given = {}) {
  validateObject(given, 'options');
  const options = { ...DEFAULTS, ...given };
  validateBoolean(options.force, 'options.force');
  validateBoolean(options.recursive, 'options.recursive');
  validateInt32(options.retryDelay, 'options.retryDelay', 0);
  validateUint32(options.maxRetries, 'options.maxRetries');
  return remove(path, options);
}

/**
 * @param {Path} path
 * @param {Steps} removal
 * @returns {Steps}
 */
function* onlyIfFolder(path, removal) {
  yield (yield lstat(path)).isDirectory() ? removal : step(binding.rmdir, [path]);
}

/**
 * `recursive` works as in Node 24; Node 26 refuses it.
 * @param {Path} path
 * @param {{recursive?: boolean}} [options]
 */
function rmdir(path, options = {}) {
  validateObject(options, 'options');
  if (!options.recursive) return step(binding.rmdir, [path]);
  const warning =
    'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
    'Use fs.rm(path, { recursive: true }) instead';
  require('../util/warn_once').warnOnce(warning, 'DEP0147');
  return onlyIfFolder(path, rm(path, options));
}

module.exports = { rm, rmdir };
