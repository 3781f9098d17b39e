'use strict';
// What decoders that get their bytes in pieces have in common.

const { compare, decode, encode } = require('./bytes_binding');

/**
 * The same memory, as bytes.
 * @param {ArrayBufferView | ArrayBufferLike} source
 */
function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  if (source instanceof Uint8Array) return source;
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/**
 * @param {Uint8Array} head
 * @param {Uint8Array} tail
 */
function joinBytes(head, tail) {
  if (head.length === 0) return tail;
  const joined = new Uint8Array(head.length + tail.length);
  joined.set(head);
  joined.set(tail, head.length);
  return joined;
}

/**
 * How many bytes the character that starts with this one has; 1 if none does.
 * @param {number} lead
 */
function utf8SizeOf(lead) {
  if (lead < 0xc0 || lead >= 0xf8) return 1;
  if (lead < 0xe0) return 2;
  return lead < 0xf0 ? 3 : 4;
}

/**
 * How many bytes at the end belong to a character that is not complete.
 * @param {Uint8Array} bytes
 */
function unfinishedUtf8(bytes) {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = bytes[bytes.length - count];
    if ((byte & 0xc0) !== 0x80) return utf8SizeOf(byte) > count ? count : 0;
  }
  return 0;
}

/**
 * The same for UTF-16: half a code unit, and the first of a pair of surrogates.
 * @param {Uint8Array} bytes
 */
function unfinishedUtf16(bytes, isBigEndian = false) {
  const odd = bytes.length % 2;
  const highByte = bytes[bytes.length - odd - (isBigEndian ? 2 : 1)];
  return (highByte & 0xfc) === 0xd8 ? odd + 2 : odd;
}

/**
 * Only well-formed bytes survive the way there and back.
 * @param {Uint8Array} bytes
 */
function isUtf8(bytes) {
  const text = decode(bytes, 'utf8');
  return !text.includes('\ufffd') || compare(new Uint8Array(encode(text, 'utf8')), bytes) === 0;
}

module.exports = { bytesOf, isUtf8, joinBytes, unfinishedUtf16, unfinishedUtf8, utf8SizeOf };
