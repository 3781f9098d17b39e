'use strict';
// TextEncoder and TextDecoder.

const { isUint8Array } = require('../../agent/brands');
const { bytesOf, isUtf8, joinBytes, unfinishedUtf16, unfinishedUtf8 } = require('./bytes');
const { decode, encode, encodeInto } = require('./bytes_binding');
const { validateString } = require('../../agent/validate');
const { makeInterface } = require('../fetch/support');

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

const NO_BYTES = new Uint8Array(0);

function errors() {
  return require('../../agent/errors');
}

/** @param {unknown} options */
function checkOptions(options) {
  if (options !== null && Object(options) !== options)
    throw errors().invalidArgType('options', 'Object', options);
}

/**
 * @param {object} fields
 * @param {object} options
 */
function show(fields, options) {
  return require('../../agent/inspect/inspect').inspect(fields, options);
}

class TextEncoder {
  #encoding = 'utf-8';

  get encoding() {
    return this.#encoding;
  }

  encode(text = '') {
    void this.#encoding; // throws for anything else
    return new Uint8Array(encode(`${text}`, 'utf8'));
  }

  /**
   * @param {string} text
   * @param {Uint8Array} target
   */
  encodeInto(text, target) {
    void this.#encoding;
    validateString(text, 'src');
    if (!isUint8Array(target)) throw errors().invalidArgType('dest', 'Uint8Array', target);
    const written = encodeInto(text, 'utf8', target, 0, target.length);
    return { read: decode(target, 'utf8', 0, written).length, written };
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    const encoding = this.#encoding;
    return depth < 0 ? this : show({ encoding }, options);
  }
}

/** @param {unknown} label */
function encodingLabelled(label) {
  const found = require('./labels').encodingLabelled(`${label}`);
  if (found) return found;
  const message = `The "${label}" encoding is not supported`;
  throw errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
}

/** @param {any} input */
function inputBytes(input) {
  if (ArrayBuffer.isView(input) || require('../../agent/inspect/types').isAnyArrayBuffer(input))
    return input.byteLength === 0 ? NO_BYTES : bytesOf(input); // it may be detached
  const message =
    'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
  throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

class TextDecoder {
  /** @type {string} */
  #encoding;
  #fatal;
  #ignoreBOM;
  /** @type {Uint8Array} */
  #unfinished = NO_BYTES;
  #hasBegun = false;
  /** @type {import('./legacy').Decode | undefined} */
  #decodeLegacy;

  /**
   * @param {string} [label]
   * @param {{fatal?: boolean, ignoreBOM?: boolean} | null} [options]
   */
  constructor(label = 'utf-8', options = null) {
    checkOptions(options);
    this.#encoding = label === 'utf-8' ? label : encodingLabelled(label);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    if (!this.#encoding.startsWith('utf'))
      this.#decodeLegacy = require('./legacy').legacyDecoder(this.#encoding, this.#fatal);
  }

  /** @param {any} self */
  static #checked(self) {
    if (#encoding in Object(self)) return /** @type {TextDecoder} */ (self);
    throw errors().invalidThis('TextDecoder');
  }

  get encoding() {
    return TextDecoder.#checked(this).#encoding;
  }

  get fatal() {
    return TextDecoder.#checked(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#checked(this).#ignoreBOM;
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    TextDecoder.#checked(this);
    const fields = { encoding: this.#encoding, fatal: this.#fatal, ignoreBOM: this.#ignoreBOM };
    return depth < 0 ? '[TextDecoder]' : `${this.constructor.name} ${show(fields, options)}`;
  }

  /**
   * @param {ArrayBufferView | ArrayBufferLike} [input]
   * @param {{stream?: boolean} | null} [options]
   */
  decode(input = NO_BYTES, options = null) {
    TextDecoder.#checked(this);
    checkOptions(options);
    const goesOn = Boolean(options?.stream);
    if (this.#decodeLegacy) {
      const converted = this.#decodeLegacy(inputBytes(input), !goesOn);
      if (converted === undefined) throw this.#invalidData();
      return converted;
    }
    const bytes = joinBytes(this.#unfinished, inputBytes(input));
    const end = bytes.length - (goesOn ? this.#countUnfinished(bytes) : 0);
    const isAtStart = !this.#hasBegun;
    this.#unfinished = end < bytes.length ? new Uint8Array(bytes.subarray(end)) : NO_BYTES;
    this.#hasBegun = goesOn && (this.#hasBegun || end > 0);

    const text = this.#convert(end < bytes.length ? bytes.subarray(0, end) : bytes);
    return isAtStart && !this.#ignoreBOM && text[0] === '\ufeff' ? text.slice(1) : text;
  }

  /** @param {Uint8Array} bytes */
  #countUnfinished(bytes) {
    if (this.#encoding === 'utf-8') return unfinishedUtf8(bytes);
    return unfinishedUtf16(bytes, this.#encoding === 'utf-16be');
  }

  /** @param {Uint8Array} bytes */
  #convert(bytes) {
    if (this.#encoding === 'utf-8') {
      if (this.#fatal && !isUtf8(bytes)) throw this.#invalidData();
      return decode(bytes, 'utf8');
    }
    const isBigEndian = this.#encoding === 'utf-16be';
    const unfinished = unfinishedUtf16(bytes, isBigEndian);
    const littleEndian = isBigEndian ? bytes.map((_, i) => bytes[i ^ 1]) : bytes;
    const text = decode(littleEndian, 'utf16le', 0, bytes.length - unfinished);
    if (this.#fatal && (unfinished > 0 || !text.isWellFormed())) throw this.#invalidData();
    return text.toWellFormed() + (unfinished > 0 ? '\ufffd' : '');
  }

  #invalidData() {
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    return errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }
}

[TextDecoder, TextEncoder].forEach(makeInterface);

module.exports = { TextDecoder, TextEncoder };
