'use strict';
// The formats of `zlib`, and how each takes its options.

const { codedError, missingApi } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');
const binding = require('../../web/compression/zlib_binding');
const { DEFLATE_RANGES, dictionaryIn, numbersIn } = require('./options');

/**
 * @typedef {object} Format
 * @property {{none: number, full: number, finish: number, last: number}} flushes its kinds of flush
 * @property {(options: Record<string, any>) => Prepared} prepare checks the options
 * @property {(status: number) => string | undefined} codeOf an error's code
 *
 * @typedef {{open: () => Codec, level?: number, strategy?: number}} Prepared
 */
/** @import { Codec } from '../../web/compression/zlib_binding' */

const { constants, statuses } = binding;

/**
 * @param {Record<string, number>} table
 * @param {string} prefix
 * @param {number} value
 */
function nameIn(table, prefix, value) {
  return Object.keys(table).find((name) => name.startsWith(prefix) && table[name] === value);
}

/** zlib takes the wrapper as part of the window's size. */
const WRAPPERS = {
  zlib: (/** @type {number} */ bits) => bits,
  gzip: (/** @type {number} */ bits) => bits + 16,
  either: (/** @type {number} */ bits) => bits + 32,
  raw: (/** @type {number} */ bits) => -Math.max(bits, 9),
};

/**
 * @param {boolean} compresses
 * @param {keyof WRAPPERS} wrapper
 * @returns {Format}
 */
function deflate(compresses, wrapper) {
  const { Z_BLOCK, Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH } = constants;
  const ranges = { ...DEFLATE_RANGES };
  if (compresses && wrapper === 'gzip') ranges.windowBits = [9, 15, 15];
  return {
    flushes: { none: Z_NO_FLUSH, full: Z_FULL_FLUSH, finish: Z_FINISH, last: Z_BLOCK },
    prepare(options) {
      // The largest window serves for whatever size a header names.
      const isLeftToHeader = !compresses && wrapper !== 'raw' && (options.windowBits ?? 0) === 0;
      const given = isLeftToHeader ? { __proto__: options, windowBits: undefined } : options;
      const { windowBits, level, memLevel, strategy } = numbersIn(given, ranges);
      const settings = [WRAPPERS[wrapper](windowBits), level, memLevel, strategy];
      if (options.rejectGarbageAfterEnd) settings.push(1);
      const dictionary = dictionaryIn(options);
      const open = () => binding.createDeflate(compresses, Int32Array.from(settings), dictionary);
      return { open, level, strategy };
    },
    codeOf: (status) => nameIn(statuses, 'Z_', status),
  };
}

/**
 * Each key and its value. A value of -1 leaves its parameter alone.
 * @param {{params?: Record<string, any>}} options
 * @param {'Brotli' | 'zstd'} format
 * @param {number} lastKey
 */
function parametersIn({ params }, format, lastKey) {
  const values = new Map();
  for (const [text, value] of Object.entries(params || {})) {
    const key = Number(text);
    if (!(Number.isInteger(key) && key >= 0 && key <= lastKey) || values.has(key)) {
      const code = `ERR_${format.toUpperCase()}_INVALID_PARAM`;
      throw codedError(RangeError, code, `${text} is not a valid ${format} parameter`);
    }
    if (typeof value !== 'boolean') validateNumber(value, 'options.params[key]');
    if (value !== -1) values.set(key, value);
  }
  return [...values].flat();
}

/**
 * @param {boolean} compresses
 * @returns {Format}
 */
function brotli(compresses) {
  return {
    flushes: {
      none: constants.BROTLI_OPERATION_PROCESS,
      full: constants.BROTLI_OPERATION_FLUSH,
      finish: constants.BROTLI_OPERATION_FINISH,
      last: constants.BROTLI_OPERATION_EMIT_METADATA,
    },
    prepare(options) {
      const settings = parametersIn(options, 'Brotli', constants.BROTLI_PARAM_NDIRECT);
      const dictionary = dictionaryIn(options);
      if (dictionary.length > 0) throw missingApi("zlib's dictionary for Brotli");
      return {
        open: () => binding.createBrotli(compresses, Int32Array.from(settings), dictionary),
      };
    },
    codeOf: (status) =>
      compresses
        ? 'ERR_BROTLI_COMPRESSION_FAILED'
        : nameIn(constants, 'BROTLI_DECODER_ERROR', status)?.replace('BROTLI_DECODER', 'ERR_'),
  };
}

/**
 * Its high and low half.
 * @param {{pledgedSrcSize?: unknown}} options
 */
function pledgedSizeIn({ pledgedSrcSize: size }) {
  if (size === undefined) return [-1, -1];
  if (typeof size !== 'number')
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'pledgedSrcSize must be a number');
  const rule = !Number.isSafeInteger(size) ? 'a safe integer' : size < 0 && 'non-negative';
  if (rule) throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `pledgedSrcSize must be ${rule}`);
  return [size / 2 ** 32, size];
}

/**
 * @param {boolean} compresses
 * @returns {Format}
 */
function zstd(compresses) {
  const { ZSTD_e_continue: none, ZSTD_e_flush: full, ZSTD_e_end: finish } = constants;
  const lastKey = compresses ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax;
  return {
    flushes: { none, full, finish, last: finish },
    prepare(options) {
      const parameters = parametersIn(options, 'zstd', lastKey);
      const dictionary = dictionaryIn(options);
      const settings = Int32Array.of(...pledgedSizeIn(options), ...parameters);
      return { open: () => binding.createZstd(compresses, settings, dictionary) };
    },
    codeOf: (status) => nameIn(constants, 'ZSTD_error_', status) ?? 'ZSTD_error_GENERIC',
  };
}

const FORMATS = {
  Deflate: deflate(true, 'zlib'),
  Inflate: deflate(false, 'zlib'),
  Gzip: deflate(true, 'gzip'),
  Gunzip: deflate(false, 'gzip'),
  DeflateRaw: deflate(true, 'raw'),
  InflateRaw: deflate(false, 'raw'),
  Unzip: deflate(false, 'either'),
  BrotliCompress: brotli(true),
  BrotliDecompress: brotli(false),
  ZstdCompress: zstd(true),
  ZstdDecompress: zstd(false),
};

module.exports = { FORMATS };
