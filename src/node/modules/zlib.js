'use strict';

const { missingFunctions } = require('../../agent/errors');
const { validateFunction, validateUint32 } = require('../../agent/validate');
const { legacyClass } = require('../util/legacy_class');
const { FORMATS } = require('../zlib/formats');
const { Zlib, toBytes } = require('../zlib/stream');
const binding = require('../../web/compression/zlib_binding');
const { Buffer } = require('./buffer');

const MISSING_FORMATS = ['ZstdCompress', 'ZstdDecompress'];

const constants = Object.freeze({
  ...binding.constants,
  ...binding.statuses,
  Z_MIN_WINDOWBITS: 8,
  Z_MAX_WINDOWBITS: 15,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64,
  Z_MAX_CHUNK: Infinity,
  Z_DEFAULT_CHUNK: 16384,
  Z_MIN_MEMLEVEL: 1,
  Z_MAX_MEMLEVEL: 9,
  Z_DEFAULT_MEMLEVEL: 8,
  Z_MIN_LEVEL: -1,
  Z_MAX_LEVEL: 9,
  Z_DEFAULT_LEVEL: -1,
});

/** @type {Record<string, string | number>} Both ways. */
const codes = { ...binding.statuses };
for (const [name, status] of Object.entries(binding.statuses)) codes[status] = name;

/**
 * @param {Zlib} engine
 * @param {Buffer} input
 * @param {(error: unknown, output?: Buffer) => void} callback
 */
function convertWhole(engine, input, callback) {
  /** @type {Buffer[]} */
  const pieces = [];
  let size = 0;
  engine.on('data', (/** @type {Buffer} */ piece) => {
    pieces.push(piece);
    try {
      engine.checkOutputSize((size += piece.length));
    } catch (error) {
      engine.destroy(error);
    }
  });
  engine.on('error', callback);
  engine.on('end', () => callback(null, Buffer.concat(pieces)));
  engine.end(input);
}

/** @param {string} name "Gzip" gives `Gzip`, `createGzip`, `gzip` and `gzipSync`. */
function exportNames(name) {
  const verb = name[0].toLowerCase() + name.slice(1);
  return [name, `create${name}`, verb, `${verb}Sync`];
}

/** @type {Record<string, any>} */
const zlib = {
  ...missingFunctions('zlib', MISSING_FORMATS.flatMap(exportNames)),
  /** @param {unknown} data */
  crc32(data, soFar = 0) {
    validateUint32(soFar, 'value');
    return binding.crc32(toBytes(data, 'data'), soFar);
  },
  constants,
  codes: Object.freeze(codes),
};

for (const [name, format] of Object.entries(FORMATS)) {
  class Engine extends Zlib {
    /** @param {object} [options] */
    constructor(options) {
      super(format, options ?? {});
    }
  }
  /** @type {(options: any, engine: Engine, buffer?: Buffer) => unknown} */
  const resultOf = (options, engine, buffer) => (options?.info ? { buffer, engine } : buffer);

  const [, create, convert, convertSync] = exportNames(name);
  zlib[name] = legacyClass(Object.defineProperty(Engine, 'name', { value: name }));
  zlib[create] = (/** @type {object} */ options) => new Engine(options);
  zlib[convertSync] = (/** @type {unknown} */ data, /** @type {object} */ options) => {
    const engine = new Engine(options);
    return resultOf(options, engine, engine._processChunk(toBytes(data)));
  };
  zlib[convert] = (/** @type {unknown} */ data, /** @type {any[]} */ ...rest) => {
    const [options, callback] = typeof rest[0] === 'function' ? [{}, rest[0]] : rest;
    validateFunction(callback, 'callback');
    const engine = new Engine(options);
    convertWhole(engine, toBytes(data), (error, buffer) =>
      error ? callback(error) : callback(null, resultOf(options, engine, buffer)),
    );
  };
}

for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });

module.exports = zlib;
