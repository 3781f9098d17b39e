'use strict';
// How `zlib` checks its numbers and its bytes.

const { invalidArgType, outOfRange } = require('../../agent/errors');
const { isAnyArrayBuffer } = require('../../agent/inspect/types');
const { validateNumber } = require('../../agent/validate');
const { constants } = require('../../web/compression/zlib_binding');
const { Buffer } = require('../modules/buffer');

/** @typedef {number[]} Range the least value, the greatest and the default */

/** In the order that the binding takes them. */
const DEFLATE_RANGES = {
  windowBits: [8, 15, 15],
  level: [-1, 9, -1],
  memLevel: [1, 9, 8],
  strategy: [0, constants.Z_FIXED, 0],
};

/**
 * @param {any} value
 * @param {string} name
 * @param {Range} range
 * @returns {number}
 */
function numberIn(value, name, [min, max, fallback]) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/**
 * @param {Record<string, unknown>} options
 * @param {Record<string, Range>} ranges
 */
function numbersIn(options, ranges) {
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const [name, range] of Object.entries(ranges))
    numbers[name] = numberIn(options[name], `options.${name}`, range);
  return numbers;
}

/**
 * @param {unknown} data
 * @returns {Buffer | undefined} undefined unless it is a buffer or a view
 */
function toBuffer(data) {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return isAnyArrayBuffer(data) ? Buffer.from(/** @type {ArrayBuffer} */ (data)) : undefined;
}

/** @param {{dictionary?: unknown}} options */
function dictionaryIn({ dictionary = new Uint8Array() }) {
  const bytes = toBuffer(dictionary);
  if (bytes) return bytes;
  const types = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
  throw invalidArgType('options.dictionary', types, dictionary);
}

module.exports = { DEFLATE_RANGES, dictionaryIn, numberIn, numbersIn, toBuffer };
