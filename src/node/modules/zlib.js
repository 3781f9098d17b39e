'use strict';

const { invalidArgType, missingFunctions } = require('../../agent/errors');
const { validateFunction, validateUint32 } = require('../../agent/validate');
const { legacyClass } = require('../util/legacy_class');
const { FORMATS } = require('../zlib/formats');
const { toBuffer } = require('../zlib/options');
const { Zlib } = require('../zlib/stream');
const binding = require('../../web/compression/zlib_binding');
const { Buffer } = require('./buffer');

/** Node's numbers for its formats, from 1. */
const MODES =
  'DEFLATE INFLATE GZIP GUNZIP DEFLATERAW INFLATERAW UNZIP BROTLI_DECODE BROTLI_ENCODE ' +
  'ZSTD_COMPRESS ZSTD_DECOMPRESS';

const constants = Object.freeze({
  __proto__: null,
  ...binding.constants,
  ...binding.statuses,
  ...Object.fromEntries(MODES.split(' ').map((name, index) => [name, index + 1])),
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
 * @param {unknown} input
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
  engine.on('end', () => {
    engine.close();
    callback(null, Buffer.concat(pieces));
  });
  engine.end(toBuffer(input) ?? input);
}

/**
 * @param {Zlib} engine
 * @param {unknown} input
 */
function convertAtOnce(engine, input) {
  const bytes = typeof input === 'string' ? Buffer.from(input) : toBuffer(input);
  if (bytes) return engine._processChunk(bytes);
  throw invalidArgType(
    'buffer',
    ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'],
    input,
  );
}

/**
 * The older classes may be called without `new`, which is deprecated unless it is to inherit.
 * @param {new (options?: object) => Zlib} Class
 */
function callable(Class) {
  const warning = `Instantiating ${Class.name} without the 'new' keyword has been deprecated.`;
  return legacyClass(Class, () => require('../util/warn_once').warnOnce(warning, 'DEP0184'));
}

/** @type {Record<string, any>} */
const zlib = {
  /** @param {unknown} data */
  crc32(data, soFar = 0) {
    if (typeof data !== 'string' && !ArrayBuffer.isView(data))
      throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
    validateUint32(soFar, 'value');
    return binding.crc32(toBuffer(data) ?? Buffer.from(String(data)), soFar);
  },
  ...missingFunctions('zlib', [
    'ZipBuffer',
    'ZipEntry',
    'ZipFile',
    'createZipArchive',
    'createZipArchiveSync',
    'getMaxZipContentSize',
    'setMaxZipContentSize',
    'zipFiles',
  ]),
};
Object.defineProperties(zlib, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});

for (const [name, format] of Object.entries(FORMATS)) {
  class Engine extends Zlib {
    /** @param {object} [options] */
    constructor(options) {
      super(format, options ?? {});
    }
  }
  /** @type {(options: any, engine: Engine, buffer?: Buffer) => unknown} */
  const resultOf = (options, engine, buffer) => (options?.info ? { buffer, engine } : buffer);

  const verb = name[0].toLowerCase() + name.slice(1);
  Object.defineProperty(Engine, 'name', { value: name });
  zlib[name] = name.startsWith('Zstd') ? Engine : callable(Engine);
  zlib[`create${name}`] = (/** @type {object} */ options) => new Engine(options);
  zlib[`${verb}Sync`] = (/** @type {unknown} */ data, /** @type {object} */ options) => {
    const engine = new Engine(options);
    return resultOf(options, engine, convertAtOnce(engine, data));
  };
  zlib[verb] = (
    /** @type {unknown} */ data,
    /** @type {any} */ options,
    /** @type {any} */ callback,
  ) => {
    if (typeof options === 'function') [options, callback] = [{}, options];
    const engine = new Engine(options);
    validateFunction(callback, 'callback');
    convertWhole(engine, data, (error, buffer) =>
      error ? callback(error) : callback(null, resultOf(options, engine, buffer)),
    );
  };
}

for (const [name, value] of Object.entries(constants))
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });

module.exports = zlib;
