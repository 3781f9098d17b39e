'use strict';
// A whole stream as one value.

const { isArrayBuffer } = require('../../../agent/brands');
const { Buffer } = require('../buffer');

/** @typedef {AsyncIterable<any> | Iterable<any>} Chunks */

/** @param {any} chunk */
function toBytes(chunk) {
  if (ArrayBuffer.isView(chunk))
    return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return isArrayBuffer(chunk) ? Buffer.from(chunk) : Buffer.from(String(chunk));
}

/** @param {Chunks} stream */
async function bytes(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(toBytes(chunk));
  return new Uint8Array(Buffer.concat(chunks));
}

/** @param {Chunks} stream */
async function arrayBuffer(stream) {
  return (await bytes(stream)).buffer;
}

/** @param {Chunks} stream */
async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

/** @param {Chunks} stream */
async function text(stream) {
  const decoder = new (require('../../../web/encoding/encoding').TextDecoder)();
  let whole = '';
  for await (const chunk of stream) {
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  }
  return whole + decoder.decode();
}

/** @param {Chunks} stream */
async function json(stream) {
  return JSON.parse(await text(stream));
}

/** @param {Chunks} stream */
async function blob(stream) {
  const { Blob } = require('../../../web/fetch/blob');
  return new Blob([await bytes(stream)]);
}

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
