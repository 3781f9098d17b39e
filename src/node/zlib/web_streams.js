'use strict';
// Node's CompressionStream and DecompressionStream: streams of `zlib`, as web streams.

const { codedError, invalidArgType } = require('../../agent/errors');
const { isSharedArrayBuffer } = require('../../agent/inspect/types');
const { defineCompressionStreams } = require('../../web/compression/streams');

/** The classes that compress and decompress each format. */
const CLASSES = new Map([
  ['deflate', ['Deflate', 'Inflate']],
  ['deflate-raw', ['DeflateRaw', 'InflateRaw']],
  ['gzip', ['Gzip', 'Gunzip']],
  ['brotli', ['BrotliCompress', 'BrotliDecompress']],
]);

/**
 * The standard asks for a TypeError for bad data, and for a bad chunk to end both sides.
 * @param {any} engine
 */
function followStandard(engine) {
  const { destroy, write } = engine;
  engine.destroy = (/** @type {any} */ cause) => {
    const isBadData = typeof cause?.errno === 'number';
    const error =
      isBadData && Object.assign(new TypeError(undefined, { cause }), { code: cause.code });
    return destroy.call(engine, error || cause);
  };
  engine.write = (/** @type {any} */ chunk) => {
    try {
      if (isSharedArrayBuffer(chunk?.buffer))
        throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
      return write.call(engine, chunk);
    } catch (error) {
      engine.destroy(error);
      throw error;
    }
  };
  return engine;
}

module.exports = defineCompressionStreams((format, compresses, className) => {
  const name = CLASSES.get(format)?.[compresses ? 0 : 1];
  if (!name) {
    const message =
      `Failed to construct '${className}': ` +
      `1st argument '${format}' is not a valid enum value of type CompressionFormat.`;
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  const engine = new (require('../modules/zlib')[name])({ rejectGarbageAfterEnd: true });
  return require('../modules/stream').Duplex.toWeb(followStandard(engine));
});
require('../web_streams/members').addInspection(module.exports);
