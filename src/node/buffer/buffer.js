'use strict';
// Buffer, and the ways to make one. Each has memory of its own: there is no pool.

const { isAnyArrayBuffer, isUint8Array } = require('../../agent/brands');
const { encodingNamed, findEncoding } = require('./encodings');
const { methods, validateBytes } = require('./methods');
const { numberMethods } = require('./numbers');
const { textMethods } = require('./texts');
const { compare, encode, utf8Length } = require('../../web/encoding/bytes_binding');
const { validateArray, validateInteger, validateNumber } = require('../../agent/validate');

/** The engine's limit for an ArrayBuffer. */
const MAX_LENGTH = 2 ** 31 - 1;

function errors() {
  return require('../../agent/errors');
}

/** Buffers are made by this class, as Buffer itself has to be callable without `new`. */
class Bytes extends Uint8Array {}

/**
 * @param {any} value
 * @param {any} [encodingOrOffset]
 * @param {number} [length]
 */
function Buffer(value, encodingOrOffset, length) {
  const warning =
    'Buffer() is deprecated due to security and usability issues. Please use the ' +
    'Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';
  require('../util/warn_once').warnOutsidePackages(warning, 'DEP0005');
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string')
    throw errors().invalidArgType('string', 'string', value);
  return allocUnsafe(value);
}

/** @param {number} size */
function allocUnsafe(size) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  return new Bytes(size);
}

/**
 * @param {number} size
 * @param {unknown} [fill]
 * @param {string} [encoding]
 */
function alloc(size, fill, encoding) {
  const buffer = allocUnsafe(size);
  if (fill === undefined || fill === 0 || size === 0) return buffer;
  return methods.fill.call(buffer, fill, 0, buffer.length, encoding);
}

/**
 * @param {any} memory
 * @param {any} offset
 * @param {any} length
 */
function viewOf(memory, offset, length) {
  const start = +offset || 0;
  const room = memory.byteLength - start;
  if (room < 0) throw require('./bounds').outOfBounds('offset');
  if (length === undefined) return new Bytes(memory, start);
  if (+length > room) throw require('./bounds').outOfBounds('length');
  return new Bytes(memory, start, +length > 0 ? +length : 0);
}

/**
 * @param {any} object
 * @param {any} encodingOrOffset
 * @param {number} [length]
 * @returns {Bytes | undefined}
 */
function fromObject(object, encodingOrOffset, length) {
  if (isAnyArrayBuffer(object)) return viewOf(object, encodingOrOffset, length);
  const inner = object.valueOf?.();
  if (inner !== object && inner !== null && /^(string|object)$/.test(typeof inner)) {
    return from(inner, encodingOrOffset, length);
  }
  if (object.length !== undefined || isAnyArrayBuffer(object.buffer)) {
    const copy = new Bytes(
      typeof object.length === 'number' && object.length > 0 ? object.length : 0,
    );
    if (copy.length > 0) copy.set(object);
    return copy;
  }
  if (object.type === 'Buffer' && Array.isArray(object.data)) return new Bytes(object.data);
  const text = object[Symbol.toPrimitive]?.('string');
  return typeof text === 'string' ? from(text, encodingOrOffset) : undefined;
}

/**
 * @param {any} value
 * @param {any} [encodingOrOffset]
 * @param {number} [length]
 * @returns {Bytes}
 */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const isNamed = typeof encodingOrOffset === 'string';
    return new Bytes(encode(value, isNamed ? encodingNamed(encodingOrOffset) : 'utf8'));
  }
  const buffer = value && typeof value === 'object' && fromObject(value, encodingOrOffset, length);
  if (buffer) return buffer;
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().invalidArgType('first argument', expected, value);
}

/**
 * @param {Uint8Array} view any typed array
 * @param {number} [offset]
 * @param {number} [length]
 */
function copyBytesFrom(view, offset = 0, length = Number.MAX_SAFE_INTEGER) {
  if (!require('../../agent/inspect/types').isTypedArray(view)) {
    throw errors().invalidArgType('view', 'TypedArray', view);
  }
  validateInteger(offset, 'offset', 0);
  validateInteger(length, 'length', 0);
  const { buffer, byteOffset, byteLength: size } = view.subarray(offset, offset + length);
  return new Bytes(new Uint8Array(buffer, byteOffset, size));
}

/**
 * @param {Uint8Array[]} list
 * @param {number} [length]
 */
function concat(list, length) {
  validateArray(list, 'list');
  if (list.length === 0) return new Bytes(0);
  if (length !== undefined) validateInteger(length, 'length', 0);
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    if (!isUint8Array(list[i])) validateBytes(list[i], `list[${i}]`);
    total += list[i].length;
  }

  const joined = allocUnsafe(length ?? total);
  for (let i = 0, offset = 0; i < list.length && offset < joined.length; i++) {
    const room = joined.length - offset;
    joined.set(list[i].length > room ? list[i].subarray(0, room) : list[i], offset);
    offset += list[i].length;
  }
  return joined;
}

/**
 * For base64 and hex, the most that the text can give.
 * @param {any} value
 * @param {string} [encoding]
 * @returns {number}
 */
function byteLength(value, encoding) {
  if (typeof value !== 'string') {
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  }
  switch (findEncoding(encoding)) {
    case 'latin1':
    case 'ascii':
      return value.length;
    case 'utf16le':
      return value.length * 2;
    case 'hex':
      return value.length >>> 1;
    case 'base64':
    case 'base64url':
      return (value.replace(/==?$/, '').length * 3) >>> 2;
    default:
      return utf8Length(value);
  }
}

/**
 * Turns bytes that nobody else has seen into a Buffer, without a copy.
 * @param {Uint8Array} bytes
 * @returns {import('node:buffer').Buffer}
 */
function adopt(bytes) {
  return Object.setPrototypeOf(bytes, Bytes.prototype);
}

Object.assign(Buffer, {
  poolSize: 8192,
  from,
  copyBytesFrom,
  of: (/** @type {number[]} */ ...bytes) => new Bytes(bytes),
  alloc,
  allocUnsafe,
  allocUnsafeSlow: allocUnsafe,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Bytes,
  /**
   * @param {Uint8Array} a
   * @param {Uint8Array} b
   */
  compare(a, b) {
    validateBytes(a, 'buf1');
    validateBytes(b, 'buf2');
    return compare(a, b);
  },
  isEncoding: (/** @type {unknown} */ name) =>
    typeof name === 'string' && name !== '' && findEncoding(name) !== undefined,
  concat,
  byteLength,
});

Buffer.prototype = Object.assign(Bytes.prototype, numberMethods, textMethods, methods, {
  constructor: Buffer,
});
for (const [alias, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Bytes.prototype, alias, {
    enumerable: true,
    get() {
      return this instanceof Bytes ? Reflect.get(this, name) : undefined;
    },
  });
}
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);

module.exports = {
  Buffer: /** @type {BufferConstructor} */ (/** @type {unknown} */ (Buffer)),
  MAX_LENGTH,
  adopt,
};
