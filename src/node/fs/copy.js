'use strict';
// fs.cp.

const { codedError, invalidReturnValue } = require('../../agent/errors');
const { isPromise } = require('../../agent/inspect/types');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('../../agent/validate');
const { dirname, join, resolve } = require('../modules/path');
const { refusal } = require('./errors');
const { listEntries, lstat, makeWithParents, stat } = require('./folders');
const binding = require('./fs_binding');
const { customStep, ignoring, step } = require('./plan');

/** @typedef {import('./arguments').Options} Options */
/** @typedef {import('./plan').Steps} Steps */
/**
 * @typedef {object} Job
 * @property {string} from
 * @property {string} to
 * @property {import('node:fs').Stats} source
 * @property {import('node:fs').Stats} [existing]
 * @property {Options} options
 */

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/** @param {any} verdict what the filter returned */
function awaited(verdict) {
  return customStep(
    (callback) => Promise.resolve(verdict).then((value) => callback(null, value), callback),
    () => {
      if (isPromise(verdict)) throw invalidReturnValue('boolean', 'filter', verdict);
      return verdict;
    },
  );
}

/**
 * @param {string} path
 * @param {string} folder
 */
function isWithin(path, folder) {
  return join(resolve(path), '/').startsWith(join(resolve(folder), '/'));
}

/**
 * Why the job must not be done, if there is a reason.
 * @param {Job} job
 * @returns {[Parameters<typeof refusal>[0], string] | undefined}
 */
function objectionTo({ from, to, source, existing, options }) {
  if (existing?.ino === source.ino && existing.dev === source.dev) {
    return ['ERR_FS_CP_EINVAL', 'src and dest cannot be the same'];
  }
  if (source.isDirectory()) {
    if (existing && !existing.isDirectory()) {
      return [
        'ERR_FS_CP_DIR_TO_NON_DIR',
        `cannot overwrite non-directory ${to} with directory ${from}`,
      ];
    }
    if (isWithin(to, from)) {
      return ['ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`];
    }
    if (!options.recursive) return undefined;
  } else if (existing?.isDirectory()) {
    return [
      'ERR_FS_CP_NON_DIR_TO_DIR',
      `cannot overwrite directory ${to} with non-directory ${from}`,
    ];
  }
  if (source.isSocket()) return ['ERR_FS_CP_SOCKET', `cannot copy a socket file: ${to}`];
  if (source.isFIFO()) return ['ERR_FS_CP_FIFO_PIPE', `cannot copy a FIFO pipe: ${to}`];
  if (existing && !source.isSymbolicLink() && !options.force && options.errorOnExist) {
    return ['ERR_FS_CP_EEXIST', `${to} already exists`];
  }
}

/**
 * @param {Job} job
 * @returns {Steps}
 */
function* copyAttributes({ to, source, options }) {
  if (options.preserveTimestamps) {
    yield step(binding.utimes, [to, source.atimeMs / 1000, source.mtimeMs / 1000]);
  }
  yield step(binding.chmod, [to, source.mode]);
}

/**
 * @param {Job} job
 * @returns {Steps}
 */
function* copyFolder(job) {
  const { from, to, existing, options } = job;
  if (!existing) yield step(binding.mkdir, [to, 0o777]);
  const entries = yield listEntries(from);
  for (const { name } of entries) {
    yield copy(join(from, name), join(to, name), options, false);
  }
  if (!existing) yield* copyAttributes(job);
}

/**
 * @param {Job} job
 * @returns {Steps}
 */
function* copyLink({ from, to, existing, options }) {
  const text = yield step(binding.readlink, [from, false]);
  const target = options.verbatimSymlinks ? text : resolve(dirname(from), text);
  if (existing?.isSymbolicLink()) {
    const replaced = resolve(dirname(to), yield step(binding.readlink, [to, false]));
    const leadsToFolder = (yield ignoring(['ENOENT'], stat(from)))?.isDirectory();
    if (leadsToFolder && isWithin(replaced, target)) {
      const reason = `cannot copy ${target} to a subdirectory of self ${replaced}`;
      throw refusal('ERR_FS_CP_EINVAL', 'cp', to, reason);
    }
    if (leadsToFolder && isWithin(target, replaced)) {
      const reason = `cannot overwrite ${replaced} with ${target}`;
      throw refusal('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', 'cp', to, reason);
    }
    yield step(binding.unlink, [to]);
  }
  yield step(binding.symlink, [target, to]);
}

/**
 * @param {Job} job
 * @returns {Steps}
 */
function* copyFile(job) {
  const { from, to, existing, options } = job;
  if (existing && !options.force) return;
  if (existing) yield step(binding.unlink, [to]);
  yield step(binding.copyFile, [from, to, options.mode]);
  yield* copyAttributes(job);
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Options} options
 * @param {boolean} isRoot
 * @returns {Steps}
 */
function* copy(from, to, options, isRoot) {
  if (options.filter && !(yield awaited(options.filter(from, to)))) return;
  const look = options.dereference ? stat : lstat;
  const source = yield look(from);
  const job = { from, to, source, existing: yield ignoring(['ENOENT'], look(to)), options };

  const [code, reason = ''] = objectionTo(job) ?? [];
  if (code) throw refusal(code, 'cp', to, reason);
  if (source.isDirectory() && (isRoot || options.dereference)) yield* refuseCopyIntoItself(job);
  if (source.isDirectory() && !options.recursive) {
    throw refusal('ERR_FS_EISDIR', 'cp', from, `${from} is a directory (not copied)`);
  }
  if (isRoot) yield makeWithParents(dirname(to), 0o777);
  if (source.isDirectory()) yield* copyFolder(job);
  else yield* source.isSymbolicLink() ? copyLink(job) : copyFile(job);
}

/**
 * The destination, or a link on the way to it, may lead back into the source.
 * @param {Job} job
 * @returns {Steps}
 */
function* refuseCopyIntoItself({ from, to }) {
  let real;
  for (let folder = resolve(to); real === undefined; folder = dirname(folder)) {
    real = yield ignoring(['ENOENT'], step(binding.realpath, [folder, false]));
  }
  if (`${real}/`.startsWith(`${yield step(binding.realpath, [from, false])}/`)) {
    throw refusal(
      'ERR_FS_CP_EINVAL',
      'cp',
      to,
      `cannot copy ${from} to a subdirectory of self ${to}`,
    );
  }
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Options} [given]
 */
function cp(from, to, given = {}) {
  validateObject(given, 'options');
  /** @type {Options} */
  const options = { ...SWITCHES, ...given, mode: given.mode ?? 0 };
  validateInteger(options.mode, 'mode', 0, 7);
  for (const name of Object.keys(SWITCHES)) validateBoolean(options[name], `options.${name}`);
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return copy(from, to, options, true);
}

module.exports = { cp };
