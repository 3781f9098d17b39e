'use strict';
// The transform stream behind every function and class of `zlib`.

const { codedError, invalidArgType } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');
const { adopt } = require('../buffer/buffer');
const { Buffer, kMaxLength } = require('../modules/buffer');
const process = require('../modules/process');
const { Transform, finished } = require('../modules/stream');
const { legacyBase } = require('../util/legacy_class');
const { toSettings } = require('./formats');
const { constants, statuses } = require('../../web/compression/zlib_binding');

/** @typedef {(error?: Error | null) => void} Callback */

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

class Zlib extends /** @type {typeof Transform} */ (legacyBase(Transform)) {
  bytesWritten = 0;
  #format;
  #open;
  #settings;
  /** @type {(() => void) | undefined} Goes on with a chunk whose output filled the buffer. */
  #whenRead;

  /**
   * @param {import('./formats').Format} format
   * @param {Record<string, any>} options
   */
  constructor(format, options) {
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false });
    const { none, finish, last } = format.flushes;
    this.#format = format;
    this.#settings = toSettings(options, {
      chunkSize: [64, 2 ** 31 - 1, 16384],
      finishFlush: [none, last, finish],
      flush: [none, last, none],
      maxOutputLength: [1, kMaxLength, kMaxLength],
    });
    const dictionary = toBytes(options.dictionary ?? '', 'options.dictionary');
    this.#open = () => format.open(options, dictionary);
    /** @type {any} */
    this._handle = this.#open();
  }

  get _closed() {
    return !this._handle;
  }

  /**
   * @param {any} [kind]
   * @param {Callback} [callback]
   * @returns {void}
   */
  flush(kind = this.#format.flushes.full, callback) {
    if (typeof kind === 'function') return this.flush(undefined, kind);
    validateNumber(kind, 'kind', 0, this.#format.flushes.last);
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
    this.flush(constants.Z_SYNC_FLUSH, () => {
      this._handle?.tune(level, strategy);
      if (!this.destroyed) callback?.();
    });
  }

  reset() {
    this._handle &&= this.#open();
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
    codec.run(
      flush,
      chunkSize,
      (/** @type {import('../../web/compression/zlib_binding').Outcome} */ outcome) => {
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
      },
    );
  }

  /** @param {string} message */
  #failure(message) {
    const errno = this._handle.status;
    const name = Object.keys(statuses).find((each) => statuses[each] === errno);
    const code = errno === statuses.Z_BUF_ERROR ? name : (this.#format.failureCode ?? name);
    return Object.assign(new Error(message), { errno, code });
  }
}

module.exports = { Zlib, toBytes };
