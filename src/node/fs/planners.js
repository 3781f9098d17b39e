'use strict';
// What the functions of `fs` do, in whichever form. See plan.js.

const {
  validateAbortSignal,
  validateBoolean,
  validateBuffer,
  validateInteger,
  validateOneOf,
} = require('../../agent/validate');
const { stopWatching } = require('./abandoned');
const {
  decode,
  joinPaths,
  needsBytes,
  toData,
  toFd,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toOwner,
  toPath,
  toPathOrFd,
  toTextPath,
  toUnixTimestamp,
} = require('./arguments');
const binding = require('./fs_binding');
const { abortCheck, ignoring, step } = require('./plan');
const { StatFs, toStats } = require('./stats');

/** @typedef {import('./plan').Planner} Planner */
/** @typedef {import('./plan').Steps} Steps */

const FILE_MODE = 0o666;
const folders = () => require('./folders');

/** @param {AbortSignal | undefined} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw require('../../agent/errors').abortError(signal);
}

/**
 * @param {AbortSignal} signal
 * @param {import('./plan').Plan} plan
 * @returns {Steps}
 */
function* unlessAborted(signal, plan) {
  yield abortCheck(signal);
  const result = yield plan;
  yield abortCheck(signal);
  return result;
}

/**
 * @param {import('./fs_binding').Call} call
 * @param {unknown} file
 * @param {any} options
 */
function statPlan(call, file, options) {
  validateAbortSignal(options?.signal, 'options.signal');
  const plan = step(call, [file, options?.bigint], toStats);
  if (options?.throwIfNoEntry === false) {
    return ignoring(call === binding.stat ? ['ENOENT', 'ENOTDIR'] : ['ENOENT'], plan);
  }
  return options?.signal ? unlessAborted(options.signal, plan) : plan;
}

/**
 * A call whose result is a path, in the encoding that the options name.
 * @param {import('./fs_binding').Call} call
 * @param {unknown} path
 * @param {unknown} options
 */
function pathPlan(call, path, options) {
  const { encoding } = toOptions(options);
  return step(call, [path, needsBytes(encoding)], (result) => decode(result, encoding));
}

/** @param {import('./arguments').Path} prefix */
function toTemplate(prefix) {
  const warning =
    'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html';
  if (prefix.at(-1) === 'X' || prefix.at(-1) === 'X'.charCodeAt(0))
    require('../util/warn_once').warnOnce(warning);
  return joinPaths(prefix, 'XXXXXX');
}

/** @param {unknown} length */
function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(0, Number(length));
}

/**
 * @param {unknown} path
 * @param {number} length
 * @returns {Steps}
 */
function* truncate(path, length) {
  const fd = yield step(binding.open, [path, toFlags('r+'), FILE_MODE]);
  try {
    yield step(binding.ftruncate, [fd, length]);
  } finally {
    yield step(binding.close, [fd]);
  }
}

/**
 * @param {string} defaultFlag
 * @returns {Planner}
 */
function fileWriter(defaultFlag) {
  return (file, data, given) => {
    const { encoding, flag, flush, mode, signal } = toOptions(given);
    validateBoolean(flush ?? false, 'options.flush');
    const contents = toData(data, encoding);
    const opening = [toFlags(flag || defaultFlag), toMode(mode, FILE_MODE)];
    const target = toPathOrFd(file);
    if (!flush && !signal) return step(binding.writeFile, [target, contents, ...opening]);
    return require('./whole_files').writeInSteps(target, contents, opening, { flush, signal });
  };
}

/** @param {Uint8Array} bytes */
const toBuffer = (bytes) => decode(bytes, 'buffer');

/**
 * What `readFile` makes of a file's contents.
 * @param {any} encoding
 * @param {any} room a view to read into, or a function that gives one for a size
 * @returns {(contents: any) => unknown}
 */
function contentsAs(encoding, room) {
  if (room === undefined) return encoding ? (contents) => decode(contents, encoding) : toBuffer;
  const { invalidArgType, invalidArgValue } = require('../../agent/errors');
  if (typeof room !== 'function' && !ArrayBuffer.isView(room)) {
    throw invalidArgType('options.buffer', ['Buffer', 'TypedArray', 'DataView', 'Function'], room);
  }
  return (contents) => {
    const view = typeof room === 'function' ? room(contents.length) : room;
    const name = view === room ? 'options.buffer' : 'options.buffer()';
    validateBuffer(view, name);
    if (view.byteLength < contents.length) {
      const reason = `is smaller than the file size of ${contents.length} bytes`;
      throw invalidArgValue(`${name}.byteLength`, view.byteLength, reason);
    }
    const filled = new Uint8Array(view.buffer, view.byteOffset, contents.length);
    filled.set(contents);
    return decode(filled, encoding || 'buffer');
  };
}

/** @type {Record<string, Planner>} Those that `fs.promises` has too. */
const byPath = {
  access: (path, mode) => step(binding.access, [toPath(path), toModeBits(mode)]),
  appendFile: fileWriter('a'),
  chmod: (path, mode) => step(binding.chmod, [toPath(path), toMode(mode)]),
  chown: (path, uid, gid) => step(binding.chown, [toPath(path), ...toOwner(uid, gid)]),
  copyFile: (from, to, mode) =>
    step(binding.copyFile, [toPath(from, 'src'), toPath(to, 'dest'), toModeBits(mode)]),
  cp: (from, to, options) =>
    require('./copy').cp(toTextPath(from, 'src'), toTextPath(to, 'dest'), options),
  glob: (pattern, options) => require('./glob').glob(pattern, options),
  lchown: (path, uid, gid) => step(binding.lchown, [toPath(path), ...toOwner(uid, gid)]),
  link: (from, to) => step(binding.link, [toPath(from, 'existingPath'), toPath(to, 'newPath')]),
  lstat: (path, options) => statPlan(binding.lstat, toPath(path), options),
  lutimes: (path, accessed, modified) =>
    step(binding.lutimes, [toPath(path), toUnixTimestamp(accessed), toUnixTimestamp(modified)]),
  mkdir: (path, options) => folders().mkdir(toPath(path), options),
  mkdtemp: (prefix, options) =>
    pathPlan(binding.mkdtemp, toTemplate(toPath(prefix, 'prefix')), options),
  open: (path, flags, mode) =>
    step(binding.open, [toPath(path), toFlags(flags), toMode(mode, FILE_MODE)]),
  opendir: (path, options) => require('./dir').opendir(toPath(path), toOptions(options)),
  readdir: (path, options) => folders().readdir(toPath(path), toOptions(options)),
  readFile(file, given) {
    const { buffer, encoding, flag, signal } = toOptions(given);
    const wantsBytes = !encoding || needsBytes(encoding) || buffer !== undefined;
    const source = toPathOrFd(file);
    const flags = toFlags(flag);
    const convert = contentsAs(encoding, buffer);
    if (!signal) return step(binding.readFile, [source, flags, FILE_MODE, wantsBytes], convert);
    return require('./whole_files').readInSteps(source, [flags, FILE_MODE], signal, convert);
  },
  readlink: (path, options) => pathPlan(binding.readlink, toPath(path), options),
  realpath: (path, options) => pathPlan(binding.realpath, toPath(path), options),
  rename: (from, to) => step(binding.rename, [toPath(from, 'oldPath'), toPath(to, 'newPath')]),
  rm: (path, options) => require('./remove').rm(toPath(path), options),
  rmdir: (path, options) => require('./remove').rmdir(toPath(path), options),
  stat: (path, options) => statPlan(binding.stat, toPath(path), options),
  statfs: (path, options) =>
    step(binding.statfs, [toPath(path), options?.bigint], (fields) => new StatFs(fields)),
  symlink(target, path, type) {
    validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return step(binding.symlink, [toPath(target, 'target'), toPath(path)]);
  },
  truncate: (path, length) => truncate(toPath(path), toLength(length)),
  unlink: (path) => step(binding.unlink, [toPath(path)]),
  utimes: (path, accessed, modified) =>
    step(binding.utimes, [toPath(path), toUnixTimestamp(accessed), toUnixTimestamp(modified)]),
  writeFile: fileWriter('w'),
};

/**
 * Node checks the descriptor after the other arguments.
 * @param {import('./fs_binding').Call} call
 * @param {unknown} fd
 * @param {unknown[]} others
 */
const descriptorPlan = (call, fd, others) => step(call, [toFd(fd), ...others]);

/** @type {Record<string, Planner>} */
const byDescriptor = {
  close(fd) {
    stopWatching(toFd(fd));
    return step(binding.close, [fd]);
  },
  fchmod: (fd, mode) => descriptorPlan(binding.fchmod, fd, [toMode(mode)]),
  fchown: (fd, uid, gid) => descriptorPlan(binding.fchown, fd, toOwner(uid, gid)),
  fdatasync: (fd) => step(binding.fdatasync, [toFd(fd)]),
  fstat: (fd, options) => statPlan(binding.fstat, toFd(fd), options),
  fsync: (fd) => step(binding.fsync, [toFd(fd)]),
  ftruncate: (fd, length) => descriptorPlan(binding.ftruncate, fd, [toLength(length)]),
  futimes: (fd, accessed, modified) =>
    descriptorPlan(binding.futimes, fd, [
      toUnixTimestamp(accessed, 'atime'),
      toUnixTimestamp(modified, 'mtime'),
    ]),
};

/** What the functions in transfers.js report: a count, and what was transferred. */
const TRANSFER_RESULTS = {
  read: ['bytesRead', 'buffer'],
  readv: ['bytesRead', 'buffers'],
  write: ['bytesWritten', 'buffer'],
  writev: ['bytesWritten', 'buffers'],
};

module.exports = { TRANSFER_RESULTS, byDescriptor, byPath, throwIfAborted };
