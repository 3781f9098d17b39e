'use strict';
// TextEncoder, and TextDecoder for UTF-8, UTF-16 and windows-1252.

const { isUint8Array } = require('../../agent/brands');
const { bytesOf, isUtf8, joinBytes, unfinishedUtf16, unfinishedUtf8 } = require('./bytes');
const { decode, encode, encodeInto } = require('./bytes_binding');
const { validateObject, validateString } = require('../../agent/validate');

const LABELS = {
  'utf-8': 'utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
  'utf-16le': 'utf-16le utf-16 csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff',
  'utf-16be': 'utf-16be unicodefffe',
  'windows-1252':
    'windows-1252 ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 ' +
    'iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 l1 latin1 us-ascii x-cp1252',
};

/** Bytes 0x80 to 0x9F, where windows-1252 differs from Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const NO_BYTES = new Uint8Array(0);

function errors() {
  return require('../../agent/errors');
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(encode(`${text}`, 'utf8'));
  }

  /**
   * @param {string} text
   * @param {Uint8Array} target
   */
  encodeInto(text, target) {
    validateString(text, 'src');
    if (!isUint8Array(target)) throw errors().invalidArgType('dest', 'Uint8Array', target);
    const written = encodeInto(text, 'utf8', target, 0, target.length);
    return { read: decode(target, 'utf8', 0, written).length, written };
  }

  get [Symbol.toStringTag]() {
    return 'TextEncoder';
  }
}

/** @param {unknown} label */
function encodingLabelled(label) {
  const wanted = `${label}`.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '').toLowerCase();
  const found = Object.entries(LABELS).find(([, labels]) => labels.split(' ').includes(wanted));
  if (found) return found[0];
  const message = `The "${label}" encoding is not supported`;
  throw errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
}

/** @param {any} input */
function inputBytes(input) {
  if (ArrayBuffer.isView(input) || require('../../agent/inspect/types').isAnyArrayBuffer(input))
    return bytesOf(input);
  const message =
    'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
  throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** @type {Uint8Array} */
  #unfinished = NO_BYTES;
  #hasBegun = false;

  /**
   * @param {string} [label]
   * @param {{fatal?: boolean, ignoreBOM?: boolean} | null} [options]
   */
  constructor(label = 'utf-8', options = null) {
    if (options !== null) validateObject(options, 'options');
    this.#encoding = label === 'utf-8' ? label : encodingLabelled(label);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  get [Symbol.toStringTag]() {
    return 'TextDecoder';
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return `TextDecoder { encoding: '${this.encoding}', fatal: ${this.fatal}, ignoreBOM: ${this.ignoreBOM} }`;
  }

  /**
   * @param {ArrayBufferView | ArrayBufferLike} [input]
   * @param {{stream?: boolean} | null} [options]
   */
  decode(input = NO_BYTES, options = null) {
    if (options !== null) validateObject(options, 'options');
    const goesOn = Boolean(options?.stream);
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
    if (this.#encoding === 'windows-1252') return 0;
    if (this.#encoding === 'utf-8') return unfinishedUtf8(bytes);
    return unfinishedUtf16(bytes, this.#encoding === 'utf-16be');
  }

  /** @param {Uint8Array} bytes */
  #convert(bytes) {
    if (this.#encoding === 'utf-8') {
      if (this.#fatal && !isUtf8(bytes)) throw this.#invalidData();
      return decode(bytes, 'utf8');
    }
    if (this.#encoding === 'windows-1252') {
      const latin1 = decode(bytes, 'latin1');
      return latin1.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]);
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

module.exports = { TextDecoder, TextEncoder };
