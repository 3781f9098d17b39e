'use strict';
// indexOf() and its kin.

const { isUint8Array } = require('../../agent/brands');
const { encodingNamed, findEncoding } = require('./encodings');
const { bytesOf } = require('../../web/encoding/bytes');
const { encode, findFirst, findLast } = require('../../web/encoding/bytes_binding');
const { validateBuffer } = require('../../agent/validate');

const { indexOf: firstByte, lastIndexOf: lastByte } = Uint8Array.prototype;

/**
 * @param {Uint8Array} haystack
 * @param {Uint8Array} needle
 * @param {number} from
 * @param {boolean} isBackward
 * @param {boolean} isWide whether only whole code units of UTF-16 match
 */
function findBytes(haystack, needle, from, isBackward, isWide) {
  if (from < 0 && isBackward && needle.length > 0) return -1;
  const start = Math.max(0, Math.min(from, haystack.length));
  if (needle.length === 0) return start;
  const find = isBackward ? findLast : findFirst;
  if (!isWide) return find(haystack, needle, start);

  if (needle.length < 2) return -1;
  const units = needle.subarray(0, needle.length & ~1);
  let found = find(haystack, units, start & ~1);
  while (found % 2 === 1) found = find(haystack, units, found + (isBackward ? -1 : 1));
  return found;
}

/**
 * @param {Uint8Array} buffer
 * @param {boolean} isBackward
 * @param {any} value
 * @param {any} offset or the encoding
 * @param {any} [end] or the encoding
 * @param {string} [encodingName]
 * @returns {number}
 */
function search(buffer, isBackward, value, offset, end, encodingName) {
  if (typeof offset === 'string')
    return search(buffer, isBackward, value, undefined, undefined, offset);
  if (typeof end === 'string') return search(buffer, isBackward, value, offset, undefined, end);
  validateBuffer(buffer);
  const isWide = typeof value !== 'number' && findEncoding(encodingName) === 'utf16le';
  const bytes = bytesOf(buffer);
  const whole = isWide ? bytes.subarray(0, bytes.length & ~1) : bytes;
  const haystack = end < whole.length ? whole.subarray(0, Math.max(end, 0)) : whole;
  let from = Math.trunc(offset);
  if (Number.isNaN(from)) from = isBackward ? whole.length : 0;
  if (from < 0) from += whole.length;

  if (typeof value === 'number') {
    if (!isBackward) return firstByte.call(haystack, value & 0xff, Math.max(from, 0));
    return from < 0 ? -1 : lastByte.call(haystack, value & 0xff, from);
  }
  if (typeof value !== 'string' && !isUint8Array(value)) {
    const types = ['number', 'string', 'Buffer', 'Uint8Array'];
    throw require('../../agent/errors').invalidArgType('value', types, value);
  }
  const needle =
    typeof value === 'string' ? new Uint8Array(encode(value, encodingNamed(encodingName))) : value;
  return findBytes(haystack, needle, from, isBackward, isWide);
}

/** @typedef {(this: Uint8Array, value: unknown, offset: unknown, end: unknown, encoding?: string) => unknown} Search */

/** @type {Search} */
function indexOf(value, offset, end, encoding) {
  return search(this, false, value, offset, end, encoding);
}

/** @type {Search} */
function lastIndexOf(value, offset, end, encoding) {
  return search(this, true, value, offset, end, encoding);
}

/** @type {Search} */
function includes(value, offset, end, encoding) {
  return search(this, false, value, offset, end, encoding) !== -1;
}

module.exports = { searchMethods: { indexOf, lastIndexOf, includes } };
