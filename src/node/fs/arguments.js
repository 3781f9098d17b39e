'use strict';
// From what programs pass to `fs` to what the binding takes, with Node's errors.

const { validateAbortSignal, validateInt32, validateInteger } = require('../../agent/validate');
const { fs: constants } = require('../constants_binding');

/** @typedef {string | Uint8Array} Path */
/** @typedef {Record<string, any>} Options */

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const FLAGS = /^(?:(?:rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?)$/;
const NO_OPTIONS = Object.freeze({});

/** @type {((bytes: Uint8Array) => Buffer) | undefined} */
let adopt;

const errors = () => require('../../agent/errors');
const types = () => require('../../agent/inspect/types');
const buffers = () => require('../modules/buffer').Buffer;

/** @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/**
 * @param {any} value
 * @returns {Path}
 */
function toPath(value, name = 'path') {
  let path = value;
  if (typeof path !== 'string' && !types().isUint8Array(path)) {
    const { fileURLToPath, isURL } = require('../url/file_url');
    if (!isURL(value)) throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], value);
    path = fileURLToPath(value);
  }
  if (typeof path === 'string' ? path.includes('\0') : path.includes(0)) {
    const reason = 'must be a string, Uint8Array, or URL without null bytes';
    throw errors().invalidArgValue(name, path, reason);
  }
  return path;
}

/** @param {unknown} value */
function toTextPath(value, name = 'path') {
  const path = toPath(value, name);
  return typeof path === 'string' ? path : buffers().from(path).toString();
}

/**
 * @param {any} fd
 * @returns {number}
 */
function toFd(fd) {
  validateInt32(fd, 'fd', 0);
  return fd;
}

/** @param {any} file */
function toPathOrFd(file) {
  return typeof file === 'number' && file === (file | 0) ? toFd(file) : toPath(file);
}

/**
 * @param {any} flags
 * @returns {number}
 */
function toFlags(flags) {
  if (flags === undefined || flags === null) return O_RDONLY;
  if (typeof flags === 'number') {
    validateInt32(flags, 'flags');
    return flags;
  }
  if (typeof flags !== 'string' || !FLAGS.test(flags))
    throw errors().invalidArgValue('flags', flags);
  let bits = flags.includes('+') ? O_RDWR : flags.includes('r') ? O_RDONLY : O_WRONLY;
  if (flags.includes('w')) bits |= O_CREAT | O_TRUNC;
  if (flags.includes('a')) bits |= O_CREAT | O_APPEND;
  if (flags.includes('x')) bits |= O_EXCL;
  if (flags.includes('s')) bits |= O_SYNC;
  return bits;
}

/**
 * @param {any} value
 * @param {number} [fallback]
 * @returns {number}
 */
function toMode(value, fallback, name = 'mode') {
  let mode = value ?? fallback;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode)) {
      const reason = 'must be a 32-bit unsigned integer or an octal string';
      throw errors().invalidArgValue(name, mode, reason);
    }
    mode = parseInt(mode, 8);
  }
  validateInteger(mode, name, 0, 2 ** 32 - 1);
  return mode;
}

/**
 * The mode of `access` or `copyFile`: three bits.
 * @param {any} mode
 * @returns {number}
 */
function toModeBits(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number') {
    const message = 'mode must be int32 or null/undefined';
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  const bits = Math.trunc(mode);
  if (bits >= 0 && bits <= 7) return bits;
  const message = `mode is out of range${Number.isFinite(bits) ? ': >= 0 && <= 7' : ''}`;
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/**
 * @param {any} uid
 * @param {any} gid
 */
function toOwner(uid, gid) {
  validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
  validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
  return [uid, gid];
}

/**
 * @param {any} time
 * @returns {number} seconds since the epoch
 */
function toUnixTimestamp(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (types().isDate(time)) return time.getTime() / 1000;
  throw errors().invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/**
 * A string stands for an encoding.
 * @param {any} value
 * @returns {Options}
 */
function toOptions(value) {
  if (value === undefined || value === null || typeof value === 'function') return NO_OPTIONS;
  const options = typeof value === 'string' ? { encoding: value } : value;
  if (typeof options !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], value);
  }
  const { encoding } = options;
  if (encoding && !isUtf8(encoding) && encoding !== 'buffer' && !buffers().isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(options.signal, 'options.signal');
  return options;
}

/**
 * @param {unknown} data
 * @param {any} encoding
 * @returns {string | Uint8Array} A string is to be written as UTF-8.
 */
function toData(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return require('../../web/encoding/bytes').bytesOf(data);
  if (typeof data !== 'string') {
    throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  return !encoding || isUtf8(encoding) ? data : buffers().from(data, encoding);
}

/**
 * Whether a result in this encoding is asked for as bytes, to be given to `decode`.
 * @param {unknown} encoding
 */
function needsBytes(encoding) {
  return Boolean(encoding) && !isUtf8(encoding);
}

/**
 * @param {string | Uint8Array} result
 * @param {any} encoding
 * @returns {any} a string, or a Buffer
 */
function decode(result, encoding) {
  if (typeof result === 'string') return result;
  const buffer = (adopt ??= require('../buffer/buffer').adopt)(result);
  return encoding === 'buffer' ? buffer : buffer.toString(encoding);
}

/**
 * As text, unless one of them is bytes.
 * @param {any[]} parts
 * @returns {Path}
 */
function joinPaths(...parts) {
  if (parts.every((part) => typeof part === 'string')) return parts.join('');
  return buffers().concat(parts.map((part) => buffers().from(part)));
}

/**
 * @param {any} folder
 * @param {any} name
 * @returns {Path}
 */
function childPath(folder, name) {
  if (typeof folder === 'string' && typeof name === 'string') {
    return require('../modules/path').join(folder, name);
  }
  return joinPaths(folder, '/', name);
}

module.exports = {
  childPath,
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
};
