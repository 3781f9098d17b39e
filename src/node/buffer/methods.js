'use strict';
// The methods of a Buffer, but for those that search, and those for one type or one encoding.

const { isUint8Array } = require('../../agent/brands');
const { encodingNamed } = require('./encodings');
const { searchMethods } = require('./search');
const { bytesOf } = require('../../web/encoding/bytes');
const { compare, decode, encode, encodeInto } = require('../../web/encoding/bytes_binding');
const { validateInteger, validateString } = require('../../agent/validate');

const { fill, subarray } = Uint8Array.prototype;
const settings = { inspectMaxBytes: 50 };

function errors() {
  return require('../../agent/errors');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBytes(value, name) {
  if (isUint8Array(value)) return;
  throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateOffset(value, name, max = Number.MAX_SAFE_INTEGER) {
  validateInteger(value, name, 0, max);
}

/**
 * A position for copy(), which takes anything that converts to a number.
 * @param {any} value
 * @param {string} name
 * @param {number} [max]
 */
function toPosition(value, name, max) {
  const position = Number.isFinite(+value) ? Math.floor(value) : 0;
  if (position >= 0 && position <= (max ?? Infinity)) return position;
  throw errors().outOfRange(name, max === undefined ? '>= 0' : `>= 0 && <= ${max}`, position);
}

/**
 * @param {Uint8Array} target
 * @param {string | ArrayBufferView} value
 * @param {unknown} encoding
 */
function fillWithPattern(target, value, encoding) {
  if (typeof value === 'string') validateString(encoding ?? '', 'encoding');
  const pattern = bytesOf(
    typeof value === 'string' ? encode(value, encodingNamed(encoding)) : value,
  );
  if (target.length === 0) return;
  if (value === '') return void target.fill(0);
  if (pattern.length === 0) throw errors().invalidArgValue('value', value);
  target.set(subarray.call(pattern, 0, target.length));
  for (let filled = pattern.length; filled < target.length; filled *= 2) {
    target.copyWithin(filled, 0, filled);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} size
 */
function swapEvery(bytes, size) {
  if (bytes.length % size !== 0) {
    const message = `Buffer size must be a multiple of ${size * 8}-bits`;
    throw errors().codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
  return bytes;
}

/** @type {Record<string | symbol, Function> & ThisType<Uint8Array>} */
const methods = {
  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = Infinity) {
    const from = start > 0 ? Math.min(start, this.length) : 0;
    const to = end > 0 ? Math.min(end, this.length) : 0;
    if (to <= from) return '';
    if (encoding === null || encoding === '') throw errors().unknownEncoding(encoding);
    return decode(this, encodingNamed(encoding), from, to);
  },

  /**
   * @param {string} text
   * @param {any} [offset] or the encoding
   * @param {any} [length] or the encoding
   * @param {string} [encoding]
   * @returns {number}
   */
  write(text, offset, length, encoding) {
    if (typeof text !== 'string') {
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    }
    if (offset === undefined) return encodeInto(text, 'utf8', this, 0, this.length);
    if (typeof offset === 'string' && length === undefined) {
      return encodeInto(text, encodingNamed(offset), this, 0, this.length);
    }
    validateOffset(offset, 'offset', this.length);
    if (typeof length === 'string') {
      return encodeInto(text, encodingNamed(length), this, offset, this.length);
    }
    if (length !== undefined) validateOffset(length, 'length', this.length);
    return encodeInto(
      text,
      encodingNamed(encoding || 'utf8'),
      this,
      offset,
      offset + (length ?? this.length),
    );
  },

  /**
   * @param {any} value
   * @param {any} [start] or the encoding
   * @param {any} [end] or the encoding
   * @param {string} [encoding]
   */
  fill(value, start, end, encoding) {
    if (typeof value === 'string') {
      if (typeof start === 'string') return methods.fill.call(this, value, 0, this.length, start);
      if (typeof end === 'string') return methods.fill.call(this, value, start, this.length, end);
    }
    if (start === undefined || end === undefined) end = this.length;
    if (start === undefined) start = 0;
    validateOffset(start, 'offset');
    validateOffset(end, 'end', this.length);
    const isPattern = typeof value === 'string' || ArrayBuffer.isView(value);
    if (isPattern) fillWithPattern(subarray.call(this, start, end), value, encoding);
    else fill.call(this, value, start, end);
    return this;
  },

  /** @param {ArrayBufferView} target */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = Number.MAX_SAFE_INTEGER) {
    if (!ArrayBuffer.isView(this)) validateBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) validateBytes(target, 'target');
    const to = toPosition(targetStart, 'targetStart');
    const from = toPosition(sourceStart, 'sourceStart', this.length);
    const end = Math.min(toPosition(sourceEnd, 'sourceEnd'), this.length);
    const size = Math.min(end - from, target.byteLength - to);
    if (size <= 0) return 0;
    const part =
      size < this.length ? new Uint8Array(this.buffer, this.byteOffset + from, size) : this;
    bytesOf(target).set(part, to);
    return size;
  },

  /** @param {Uint8Array} other */
  equals(other) {
    validateBytes(other, 'otherBuffer');
    return this.length === other.length && compare(this, other) === 0;
  },

  /**
   * @param {Uint8Array} target
   * @param {number} [targetStart]
   * @param {number} [targetEnd]
   * @param {number} [sourceStart]
   * @param {number} [sourceEnd]
   */
  compare(target, targetStart = 0, targetEnd, sourceStart = 0, sourceEnd) {
    validateBytes(target, 'target');
    if (arguments.length === 1) return compare(this, target);
    if (targetEnd === undefined) targetEnd = target.length;
    if (sourceEnd === undefined) sourceEnd = this.length;
    validateOffset(targetStart, 'targetStart');
    validateOffset(targetEnd, 'targetEnd', target.length);
    validateOffset(sourceStart, 'sourceStart');
    validateOffset(sourceEnd, 'sourceEnd', this.length);
    return compare(this.subarray(sourceStart, sourceEnd), target.subarray(targetStart, targetEnd));
  },

  ...searchMethods,

  /** A view, unlike the slice of any other typed array. */
  slice: subarray,
  subarray,

  swap16() {
    return swapEvery(this, 2);
  },

  swap32() {
    return swapEvery(this, 4);
  },

  swap64() {
    return swapEvery(this, 8);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  /**
   * @param {number} [_depth]
   * @param {object} [options]
   */
  inspect(_depth, options) {
    const shown = Math.min(this.length, Math.floor(settings.inspectMaxBytes));
    const hidden = this.length - shown;
    let text = decode(this, 'hex', 0, shown).replace(/..(?!$)/g, '$& ');
    if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;

    const { extraKeysOf } = require('../../agent/inspect/inspect_internals');
    const extras = extraKeysOf(this, true).map((key) => [key, Reflect.get(this, key)]);
    if (options && extras.length > 0) {
      const { inspect } = require('../../agent/inspect/inspect');
      const oneLine = { ...options, breakLength: Infinity, compact: true };
      text += (text && ', ') + inspect(Object.fromEntries(extras), oneLine).slice(2, -2);
    }
    return `<${this.constructor.name} ${text}>`;
  },
};
methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

module.exports = { methods, settings, validateBytes };
