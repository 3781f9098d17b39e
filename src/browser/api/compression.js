'use strict';
// Chromium's CompressionStream and DecompressionStream, which do their work as a chunk arrives.

const { isArrayBuffer } = require('../../agent/inspect/types');
const { defineCompressionStreams } = require('../../web/compression/streams');
const { constants, createDeflate } = require('../../web/compression/zlib_binding');
const { TransformStream } = require('../../web/streams');

/** zlib takes the format as part of the window's size: negative for no header, plus 16 for gzip's. */
const WINDOW_BITS = new Map([
  ['deflate', 15],
  ['deflate-raw', -15],
  ['gzip', 15 + 16],
]);
/** The level, the memory level and the strategy; and a gzip stream has one member. */
const OTHER_SETTINGS = [6, 8, constants.Z_DEFAULT_STRATEGY, 1];

/** @param {any} chunk */
function toBytes(chunk) {
  if (isArrayBuffer(chunk)) return new Uint8Array(chunk);
  if (ArrayBuffer.isView(chunk) && isArrayBuffer(chunk.buffer))
    return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw new TypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.");
}

module.exports = defineCompressionStreams((format, compresses, className) => {
  const bits = WINDOW_BITS.get(format);
  if (!bits) {
    const reason = `Unsupported compression format: '${format}'`;
    throw new TypeError(`Failed to construct '${className}': ${reason}`);
  }
  const codec = createDeflate(compresses, Int32Array.of(bits, ...OTHER_SETTINGS), new Uint8Array());
  const pieceSize = compresses ? 16384 : 65536;

  /**
   * @param {Uint8Array} input
   * @param {number} flush
   * @param {{enqueue(piece: Uint8Array): void}} controller
   */
  function convert(input, flush, controller) {
    codec.feed(input);
    for (let isFull = true; isFull;) {
      const outcome = codec.run(flush, pieceSize);
      if (outcome === 'unexpected end of file')
        throw new TypeError('Compressed input was truncated.');
      if (typeof outcome === 'string')
        throw new TypeError(`The compressed data was not valid: ${outcome}.`);
      if (outcome.length > 0) controller.enqueue(outcome);
      isFull = outcome.length === pieceSize;
    }
    if (codec.unused > 0) throw new TypeError('Junk found after end of compressed data.');
  }

  return new TransformStream({
    transform: (chunk, controller) => convert(toBytes(chunk), constants.Z_NO_FLUSH, controller),
    flush: (controller) => convert(new Uint8Array(), constants.Z_FINISH, controller),
  });
});
