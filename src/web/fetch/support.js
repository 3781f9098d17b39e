'use strict';

const { isArrayBuffer } = require('../../agent/brands');
const { decode, encode } = require('../encoding/bytes_binding');

/** Web IDL's USVString. @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();

/** @param {string} text */
function utf8BytesOf(text) {
  return new Uint8Array(encode(text, 'utf8'));
}

/**
 * Without a byte order mark.
 * @param {Uint8Array} bytes
 */
function utf8TextOf(bytes) {
  return decode(bytes, 'utf8').replace(/^\ufeff/, '');
}

/**
 * In new memory, of just their size.
 * @param {Uint8Array[]} pieces
 */
function concatenate(pieces) {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayBufferView | ArrayBuffer}
 */
function isBufferSource(value) {
  return ArrayBuffer.isView(value) || isArrayBuffer(value);
}

/**
 * All the values under a name, joined.
 * @param {import('./transport').HeaderList} headers
 * @param {string} name in lower case
 */
function headerValue(headers, name) {
  const found = headers.filter(([key]) => key.toLowerCase() === name);
  return found.length > 0 ? found.map(([, value]) => value).join(', ') : undefined;
}

/**
 * Gives a class the tag and the enumerable members of a Web IDL interface.
 * @param {Function} Class
 */
function makeInterface({ name, prototype }) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/**
 * Has console.log() show an instance as its class's name and what `describe` gives.
 * @param {Function} Class
 * @param {(instance: any) => object} describe
 */
function showAs({ name, prototype }, describe) {
  /** @type {(this: object, depth: number, options: object, inspect: Function) => string} */
  function value(depth, options, inspect) {
    return depth < 0 ? `[${name}]` : `${name} ${inspect(describe(this), { ...options, depth })}`;
  }
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), { value });
}

module.exports = {
  toText,
  utf8BytesOf,
  utf8TextOf,
  concatenate,
  isBufferSource,
  headerValue,
  makeInterface,
  showAs,
};
