'use strict';
// The transform stream behind every function and class of `zlib`.

const { codedError, invalidArgType, outOfRange } = require('../../web/errors');
const { validateNumber } = require('../../web/validate');
const { adopt } = require('../buffer/allocate');
const { Buffer, kMaxLength } = require('../modules/buffer');
const process = require('../modules/process');
const { Transform, finished } = require('../modules/stream');
const { constants, createCodec, statuses } = require('./zlib_binding');

/** @typedef {(error?: Error | null) => void} Callback */
/** @typedef {{compresses: boolean, windowBits: (bits: number) => number}} Format */

const { Z_BLOCK, Z_FINISH, Z_FIXED, Z_FULL_FLUSH, Z_NO_FLUSH, Z_SYNC_FLUSH } = constants;

/** Each numeric option: its least value, its greatest and its default. */
const RANGES = {
  chunkSize: [64, 2 ** 31 - 1, 16384],
  finishFlush: [Z_NO_FLUSH, Z_BLOCK, Z_FINISH],
  flush: [Z_NO_FLUSH, Z_BLOCK, Z_NO_FLUSH],
  level: [-1, 9, -1],
  maxOutputLength: [1, kMaxLength, kMaxLength],
  memLevel: [1, 9, 8],
  strategy: [0, Z_FIXED, 0],
  windowBits: [8, 15, 15],
};

/** @type {WeakMap<object, number>} The empty chunks that stand for flushes, and their kinds. */
const flushes = new WeakMap();

/**
 * @param {unknown} data
 * @returns {Buffer}
 */
function toBytes(data, name = 'buffer') {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data === 'string') return Buffer.from(data);
  if (data instanceof ArrayBuffer) return Buffer.from(data);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
}

/** @param {Record<string, any>} options */
function toSettings(options) {
  /** @type {Record<string, number>} */
  const settings = {};
  for (const [name, [min, max, fallback]] of Object.entries(RANGES)) {
    const value = options[name];
    const isUnset = value === undefined || Number.isNaN(value) || (name === 'windowBits' && !value);
    if (!isUnset) validateNumber(value, `options.${name}`);
    if (!isUnset && (value < min || value > max)) {
      throw outOfRange(`options.${name}`, `>= ${min} and <= ${max}`, value);
    }
    settings[name] = isUnset ? fallback : value;
  }
  return settings;
}

class Zlib extends Transform {
  bytesWritten = 0;
  #settings;
  /** @type {(() => void) | undefined} Goes on with a chunk whose output filled the buffer. */
  #whenRead;

  /**
   * @param {Format} format
   * @param {Record<string, any>} options
   */
  constructor({ compresses, windowBits }, options) {
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false });
    this.#settings = toSettings(options);
    const { level, memLevel, strategy } = this.#settings;
    const bits = windowBits(this.#settings.windowBits);
    const dictionary = toBytes(options.dictionary ?? '', 'options.dictionary');
    /** @type {any} */
    this._handle = createCodec(compresses, bits, level, memLevel, strategy, dictionary);
  }

  get _closed() {
    return !this._handle;
  }

  /**
   * @param {any} [kind]
   * @param {Callback} [callback]
   * @returns {void}
   */
  flush(kind = Z_FULL_FLUSH, callback) {
    if (typeof kind === 'function') return this.flush(Z_FULL_FLUSH, kind);
    validateNumber(kind, 'kind', Z_NO_FLUSH, Z_BLOCK);
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      flushes.set(marker, kind);
      this.write(marker, callback);
    } else if (callback) {
      if (this.writableFinished) process.nextTick(callback);
      else this.once('end', callback);
    }
  }

  /**
   * @param {number} level
   * @param {number} strategy
   * @param {Callback} [callback]
   */
  params(level, strategy, callback) {
    toSettings({ level, strategy });
    this.flush(Z_SYNC_FLUSH, () => {
      this._handle?.tune(level, strategy);
      if (!this.destroyed) callback?.();
    });
  }

  reset() {
    this._handle.reset();
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }

  /**
   * Blocks until the whole chunk has gone through. Packages such as tar call this too.
   * @param {Buffer} chunk
   * @param {number} [flush]
   */
  _processChunk(chunk, flush = this.#settings.finishFlush) {
    const { chunkSize } = this.#settings;
    const pieces = [];
    let size = 0;
    this._handle.feed(chunk);
    do {
      const outcome = this._handle.run(flush, chunkSize);
      if (typeof outcome === 'string') throw this.#failure(outcome);
      pieces.push(adopt(outcome));
      size += outcome.length;
      this.checkOutputSize(size);
    } while (pieces.at(-1)?.length === chunkSize);
    this.bytesWritten += chunk.length - this._handle.unused;
    return Buffer.concat(pieces);
  }

  /** @param {number} size of all that is to be returned as one buffer */
  checkOutputSize(size) {
    const max = this.#settings.maxOutputLength;
    if (size <= max) return;
    const message = `Cannot create a Buffer larger than ${max} bytes`;
    throw codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }

  /**
   * @param {Buffer} chunk
   * @param {string} _encoding
   * @param {Callback} callback
   */
  _transform(chunk, _encoding, callback) {
    if (!this._handle) return process.nextTick(callback);
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = isLast
      ? this.#settings.finishFlush
      : (flushes.get(chunk) ?? this.#settings.flush);
    this._handle.feed(chunk);
    this.#pump(flush, callback);
  }

  /** @param {Callback} callback */
  _flush(callback) {
    this._transform(Buffer.alloc(0), 'buffer', callback);
  }

  /**
   * As in Node, 'finish' does not wait for the flush.
   * @param {Callback} callback
   */
  _final(callback) {
    callback();
  }

  /** @param {number} size */
  _read(size) {
    const goOn = this.#whenRead;
    this.#whenRead = undefined;
    goOn?.();
    super._read(size);
  }

  /**
   * @param {Error | null} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    this._handle = null;
    callback(error);
  }

  /**
   * One operation for each piece of output, and none while the reader is behind.
   * @param {number} flush
   * @param {Callback} callback
   */
  #pump(flush, callback) {
    const codec = this._handle;
    const { chunkSize } = this.#settings;
    const unusedBefore = codec.unused;
    codec.run(flush, chunkSize, (/** @type {import('./zlib_binding').Outcome} */ outcome) => {
      if (this.destroyed) return callback();
      if (typeof outcome === 'string') return void this.destroy(this.#failure(outcome));
      this.bytesWritten += unusedBefore - codec.unused;
      const wantsMore = outcome.length === 0 || this.push(adopt(outcome));
      if (this.destroyed) return callback();

      if (outcome.length < chunkSize) {
        // What follows the end of the compressed data is not part of it.
        if (codec.unused > 0) this.push(null);
        callback();
      } else if (wantsMore) {
        this.#pump(flush, callback);
      } else {
        this.#whenRead = () => this.#pump(flush, callback);
      }
    });
  }

  /** @param {string} message */
  #failure(message) {
    const errno = this._handle.status;
    const code = Object.keys(statuses).find((name) => statuses[name] === errno);
    return Object.assign(new Error(message), { errno, code });
  }
}

module.exports = { Zlib, toBytes };
