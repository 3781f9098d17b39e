'use strict';

const { encodingNamed } = require('../buffer/encodings');
const {
  bytesOf,
  joinBytes,
  unfinishedUtf16,
  unfinishedUtf8,
  utf8SizeOf,
} = require('../../web/encoding/bytes');
const { decode } = require('../../web/encoding/bytes_binding');
const { validateBuffer } = require('../../agent/validate');

const NO_BYTES = new Uint8Array(0);
const heldBack = Symbol('heldBack');

/** @param {Uint8Array} bytes */
function unfinishedBase64(bytes) {
  return bytes.length % 3;
}

/** @type {Record<string, ((bytes: Uint8Array) => number) | undefined>} */
const countUnfinished = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: unfinishedBase64,
  base64url: unfinishedBase64,
};

/**
 * A function, not a class: older code calls it on its own `this`.
 * @this {any}
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = encodingNamed(encoding);
  this[heldBack] = NO_BYTES;
}

/** @type {ThisType<any>} */
const members = {
  /** @param {string | ArrayBufferView} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    validateBuffer(chunk, 'buf');
    if (!this?.[heldBack]) throw require('../../agent/errors').invalidThis('StringDecoder');
    const bytes = joinBytes(this[heldBack], bytesOf(chunk));
    const end = bytes.length - (countUnfinished[this.encoding]?.(bytes) ?? 0);
    this[heldBack] = end < bytes.length ? new Uint8Array(bytes.subarray(end)) : NO_BYTES;
    return decode(bytes, this.encoding, 0, end);
  },

  /** @param {string | ArrayBufferView} [chunk] */
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const rest = this[heldBack];
    this[heldBack] = NO_BYTES;
    return text + decode(rest, this.encoding);
  },

  /**
   * @param {Uint8Array} bytes
   * @param {number} offset
   */
  text(bytes, offset) {
    this[heldBack] = NO_BYTES;
    return this.write(bytes.subarray(offset));
  },

  get lastChar() {
    return require('./buffer').Buffer.concat([this[heldBack]], 4);
  },

  get lastTotal() {
    const held = this[heldBack];
    if (held.length === 0) return 0;
    if (this.encoding === 'utf8') return utf8SizeOf(held[0]);
    if (this.encoding === 'utf16le') return held.length === 1 ? 2 : 4;
    return 3;
  },

  get lastNeed() {
    return this.lastTotal - this[heldBack].length;
  },
};
Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors(members));

module.exports = {
  StringDecoder: /** @type {typeof import('node:string_decoder').StringDecoder} */ (
    /** @type {unknown} */ (StringDecoder)
  ),
};
