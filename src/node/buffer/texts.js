'use strict';
// utf8Slice(), latin1Write() and their kin. They are not documented, but packages call them for speed.

const { encodingNamed } = require('./encodings');
const { decode, encodeInto } = require('../../web/encoding/bytes_binding');

/** These name the argument that is out of bounds, and refuse a length past the end. */
const STRICT_WRITERS = ['ascii', 'latin1', 'utf8'];

const errors = () => require('../../agent/errors');
/** @param {string} name */
const outOfBounds = (name) => require('./bounds').outOfBounds(name);

/** @param {number} value */
function toIndex(value, max = Infinity) {
  const index = Math.trunc(value) || 0;
  if (index >= 0 && index <= max) return index;
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
}

/** @type {Record<string, Function>} */
const textMethods = {};

for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  const encoding = encodingNamed(name);
  const isStrict = STRICT_WRITERS.includes(name);

  /**
   * @this {Uint8Array}
   * @param {number} [start]
   * @param {number} [end]
   */
  textMethods[`${name}Slice`] = function (start = 0, end) {
    const from = toIndex(start);
    if (from >= this.length) return '';
    return decode(
      this,
      encoding,
      from,
      Math.max(from, toIndex(end === undefined ? this.length : end, this.length)),
    );
  };

  /**
   * @this {Uint8Array}
   * @param {string} text
   * @param {number} [offset]
   * @param {number} [length]
   */
  textMethods[`${name}Write`] = function (text, offset = 0, length) {
    if (length === undefined) length = this.length - offset;
    if (typeof text !== 'string')
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    if (offset > this.length || (isStrict && offset < 0)) throw outOfBounds('offset');
    if (isStrict && (length < 0 || length > this.length - offset)) throw outOfBounds('length');
    const from = toIndex(offset);
    return encodeInto(text, encoding, this, from, Math.min(from + toIndex(length), this.length));
  };
}

module.exports = { textMethods };
