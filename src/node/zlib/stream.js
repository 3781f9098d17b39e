'use strict';
// The transform stream behind every function and class of `zlib`.

const { codedError } = require('../../agent/errors');
const { validateBoolean } = require('../../agent/validate');
const scopes = require('../async/async_binding');
const { adopt } = require('../buffer/buffer');
const { Buffer, kMaxLength } = require('../modules/buffer');
const process = require('../modules/process');
const { Transform, finished } = require('../modules/stream');
const { legacyBase } = require('../util/legacy_class');
const { Handle, closedError } = require('./handle');
const { DEFLATE_RANGES, numberIn, numbersIn } = require('./options');
const { constants } = require('../../web/compression/zlib_binding');

/** @typedef {(error?: Error | null) => void} Callback */
/** @import { Outcome } from '../../web/compression/zlib_binding' */

/** @type {WeakMap<object, number>} The empty chunks that stand for flushes, and their kinds. */
const flushes = new WeakMap();

/**
 * Z_BLOCK flushes less than any other kind, though its number is the highest.
 * @param {number} kind
 */
function strengthOf(kind) {
  return kind === constants.Z_BLOCK ? 0.5 : kind;
}

function trailingJunk() {
  const message = 'Trailing junk found after the end of the compressed stream';
  return codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
}

class Zlib extends /** @type {typeof Transform} */ (legacyBase(Transform)) {
  bytesWritten = 0;
  #format;
  #settings;
  #rejectsJunk;
  #scope = scopes.newScope(this);
  /** Node fills one buffer of `chunkSize` over several writes, and has got this far. */
  _outOffset = 0;
  #isTuned = false;
  /** @type {(() => void) | undefined} Goes on with a chunk whose output filled the buffer. */
  #whenRead;

  /**
   * @param {import('./formats').Format} format
   * @param {Record<string, any>} options
   */
  constructor(format, options) {
    const bytesOnly = { encoding: undefined, objectMode: false, writableObjectMode: false };
    super({ ...options, flush: undefined, ...bytesOnly });
    const { none, finish, last } = format.flushes;
    const { open, level, strategy } = format.prepare(options);
    const { rejectGarbageAfterEnd = false } = options;
    this.#settings = numbersIn(options, {
      chunkSize: [64, Infinity, 16384],
      flush: [none, last, none],
      finishFlush: [none, last, finish],
      maxOutputLength: [1, kMaxLength, kMaxLength],
    });
    validateBoolean(rejectGarbageAfterEnd, 'options.rejectGarbageAfterEnd');
    this.#rejectsJunk = rejectGarbageAfterEnd;
    this._chunkSize = Math.trunc(this.#settings.chunkSize);
    this.#format = format;
    this._level = level;
    this._strategy = strategy;
    /** @type {any} */
    this._handle = new Handle(open, (message) => this.destroy(this.#failure(message)));
    // These are for packages that drive the handle themselves.
    this._writeState = this._handle.left;
    this._outBuffer = Buffer.allocUnsafe(this._chunkSize);
    this._defaultFlushFlag = this.#settings.flush;
    this._finishFlushFlag = this.#settings.finishFlush;
    scopes.announce(this.#scope, 'ZLIB');
  }

  get _closed() {
    return !this._handle;
  }

  /**
   * @param {any} [kind]
   * @param {Callback} [callback]
   */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const { none, last, full } = this.#format.flushes;
    kind = numberIn(kind, 'kind', [none, last, full]);
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      flushes.set(marker, kind);
      this.write(marker, 'utf8', callback);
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
    level = numberIn(level, 'level', DEFLATE_RANGES.level);
    strategy = numberIn(strategy, 'strategy', DEFLATE_RANGES.strategy);
    if (level === this._level && strategy === this._strategy) return process.nextTick(callback);
    this.flush(constants.Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      this._level = level;
      this._strategy = strategy;
      this.#isTuned = true;
      callback?.();
    });
  }

  reset() {
    if (!this._handle) throw closedError();
    this._handle.reset();
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }

  /**
   * Without a callback, blocks until the whole chunk has gone through. Packages such as tar call
   * this too.
   * @param {Buffer} chunk
   * @param {number} [flush]
   * @param {Callback} [callback]
   */
  _processChunk(chunk, flush = this._finishFlushFlag, callback) {
    if (callback && !this._handle) return process.nextTick(callback);
    const { codec } = this._handle;
    if (this.#isTuned) codec.tune(this._level, this._strategy);
    codec.feed(chunk);
    if (callback) return this.#pump(flush, callback);

    const pieces = [];
    let size = 0;
    do {
      const outcome = codec.run(flush, this._chunkSize);
      if (typeof outcome === 'string') throw this.#failure(outcome);
      pieces.push(adopt(outcome));
      size += outcome.length;
      this.checkOutputSize(size);
    } while (pieces.at(-1)?.length === this._chunkSize);
    if (codec.unused > 0 && this.#rejectsJunk) throw trailingJunk();
    this.bytesWritten = chunk.length - codec.unused;
    // Such a package puts the handle back if it has more to give.
    this._handle = null;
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
    const { _defaultFlushFlag: flush, _finishFlushFlag: finishFlush } = this;
    const kind = flushes.get(chunk) ?? flush;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const finishes = isLast && strengthOf(finishFlush) > strengthOf(kind);
    this._processChunk(chunk, finishes ? finishFlush : kind, callback);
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
    scopes.destroy(this.#scope);
    callback(error);
  }

  /**
   * One operation for each piece of output, and none while the reader is behind.
   * @param {number} flush
   * @param {Callback} callback
   */
  #pump(flush, callback) {
    const handle = this._handle;
    const { codec } = handle;
    const unusedBefore = codec.unused;
    handle.isWriting = true;
    codec.run(flush, this._chunkSize - this._outOffset, (/** @type {Outcome} */ outcome) => {
      const depth = scopes.enter(this.#scope);
      handle.isWriting = false;
      if (this.destroyed) {
        callback();
      } else if (typeof outcome === 'string') {
        this.destroy(this.#failure(outcome));
      } else {
        this.bytesWritten += unusedBefore - codec.unused;
        this.#passOn(outcome, flush, callback);
      }
      scopes.leave(depth);
    });
  }

  /**
   * @param {Uint8Array} piece
   * @param {number} flush
   * @param {Callback} callback
   */
  #passOn(piece, flush, callback) {
    const isFull = this._outOffset + piece.length === this._chunkSize;
    this._outOffset = isFull ? 0 : this._outOffset + piece.length;
    const wantsMore = piece.length === 0 || this.push(adopt(piece));
    if (this.destroyed) {
      callback();
    } else if (isFull && wantsMore) {
      this.#pump(flush, callback);
    } else if (isFull) {
      this.#whenRead = () => this.#pump(flush, callback);
    } else if (this._handle.codec.unused > 0 && this.#rejectsJunk) {
      const error = trailingJunk();
      this.destroy(error);
      callback(error);
    } else {
      // What follows the end of the compressed data is not part of it.
      if (this._handle.codec.unused > 0) this.push(null);
      callback();
    }
  }

  /** @param {string} message */
  #failure(message) {
    const errno = this._handle.codec.status;
    const isTruncated = message === 'unexpected end of file';
    const code = isTruncated ? 'Z_BUF_ERROR' : this.#format.codeOf(errno);
    return Object.assign(new Error(message), { errno, code });
  }
}

module.exports = { Zlib };
