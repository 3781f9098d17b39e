'use strict';
// The formats of `zlib`, and how each takes its options.

const { codedError, missingApi, outOfRange } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');
const { constants, createBrotli, createDeflate } = require('../../web/compression/zlib_binding');

/**
 * @typedef {object} Format
 * @property {{none: number, full: number, finish: number, last: number}} flushes its kinds of flush
 * @property {(options: Record<string, any>, dictionary: Uint8Array) => Codec} open
 * @property {string} [failureCode] for a status that is not zlib's
 */
/** @import { Codec } from '../../web/compression/zlib_binding' */

const { Z_BLOCK, Z_FINISH, Z_FIXED, Z_FULL_FLUSH, Z_NO_FLUSH } = constants;

/** The least value, the greatest and the default, in the order that the binding takes them. */
const DEFLATE_RANGES = {
  windowBits: [8, 15, 15],
  level: [-1, 9, -1],
  memLevel: [1, 9, 8],
  strategy: [0, Z_FIXED, 0],
};

/**
 * @param {Record<string, any>} options
 * @param {Record<string, number[]>} ranges
 */
function toSettings(options, ranges = DEFLATE_RANGES) {
  /** @type {Record<string, number>} */
  const settings = {};
  for (const [name, [min, max, fallback]] of Object.entries(ranges)) {
    const value = options[name];
    const isUnset = value === undefined || Number.isNaN(value) || (name === 'windowBits' && !value);
    if (!isUnset) validateNumber(value, `options.${name}`);
    if (!isUnset && (value < min || value > max)) {
      throw outOfRange(`options.${name}`, `>= ${min} and <= ${max}`, value);
    }
    settings[name] = isUnset ? fallback : value;
  }
  return settings;
}

/**
 * @param {boolean} compresses
 * @param {(bits: number) => number} withWrapper zlib takes the wrapper as part of the window's size
 * @returns {Format}
 */
function deflate(compresses, withWrapper) {
  return {
    flushes: { none: Z_NO_FLUSH, full: Z_FULL_FLUSH, finish: Z_FINISH, last: Z_BLOCK },
    open(options, dictionary) {
      const [bits, ...others] = Object.values(toSettings(options));
      return createDeflate(compresses, Int32Array.of(withWrapper(bits), ...others), dictionary);
    },
  };
}

/** @param {[string, unknown]} parameter */
function toBrotliSetting([key, value]) {
  if (!/^\d$/.test(key)) {
    const message = `${key} is not a valid Brotli parameter`;
    throw codedError(RangeError, 'ERR_BROTLI_INVALID_PARAM', message);
  }
  if (typeof value !== 'boolean') validateNumber(value, 'options.params[key]');
  return [Number(key), Number(value)];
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
    open(options, dictionary) {
      if (dictionary.length > 0) throw missingApi("zlib's dictionary for Brotli");
      const settings = Object.entries(options.params ?? {}).flatMap(toBrotliSetting);
      return createBrotli(compresses, Int32Array.from(settings), dictionary);
    },
    failureCode: `ERR_BROTLI_${compresses ? '' : 'DE'}COMPRESSION_FAILED`,
  };
}

const FORMATS = {
  Deflate: deflate(true, (bits) => bits),
  Inflate: deflate(false, (bits) => bits),
  Gzip: deflate(true, (bits) => bits + 16),
  Gunzip: deflate(false, (bits) => bits + 16),
  DeflateRaw: deflate(true, (bits) => -Math.max(bits, 9)),
  InflateRaw: deflate(false, (bits) => -bits),
  Unzip: deflate(false, (bits) => bits + 32),
  BrotliCompress: brotli(true),
  BrotliDecompress: brotli(false),
};

module.exports = { FORMATS, toSettings };
