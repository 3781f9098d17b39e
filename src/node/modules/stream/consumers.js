'use strict';
// A whole stream as one value.

const { Buffer } = require('../buffer');

/** @typedef {AsyncIterable<any> | Iterable<any>} Chunks */

/** @param {Chunks} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new (require('../../../web/fetch/blob').Blob)(chunks);
}

/** @param {Chunks} stream */
async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

/** @param {Chunks} stream */
async function bytes(stream) {
  return new Uint8Array(await arrayBuffer(stream));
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

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
