'use strict';
// A duplex stream over a stream handle: the part of net.Socket that moves bytes, and watches for
// silence.

const { isUint8Array } = require('../../agent/brands');
const { codedError } = require('../../agent/errors');
const { validateFunction } = require('../../agent/validate');
const { bindCallback } = require('../async/async_binding');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { Duplex } = require('../modules/stream');
const { codes, errnoException } = require('../system_error');
const { clearTimeout, setInternalTimer } = require('../timers/timers_binding');
const { parseTimeout } = require('./arguments');
const { handleOwner } = require('./handle_owner');
const { IN_PROGRESS } = require('./stream_binding');

/**
 * @typedef {import('./stream_binding').StreamHandle} StreamHandle
 * @typedef {(error?: Error | null) => void} Callback
 */

/**
 * A socket's property for a parser that listens to 'data': `{listener, read}`. While it is the only
 * listener, `read` is called in its place, as the handle's own `onread`.
 */
const kConsumer = Symbol('consumer');

/** @param {{chunk: any, encoding: BufferEncoding}} write */
function toPiece({ chunk, encoding }) {
  return typeof chunk !== 'string' || encoding === 'utf8' ? chunk : Buffer.from(chunk, encoding);
}

function closedError() {
  return codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
}

/**
 * Has the stream call back, as it does for a write that has ended at once.
 * @param {any} state the stream's `_writableState`
 * @param {Callback} callback
 */
function reportWritten(state, callback) {
  state.pendingcb++;
  state.writecb = callback;
  state.sync = true;
  state.onwrite(null);
  state.sync = false;
}

class HandleStream extends handleOwner(Duplex) {
  /** Reads, writes and the end wait for 'connect' meanwhile. */
  connecting = false;
  bytesRead = 0;
  /** @type {{listener: Function, read: (chunk: Buffer) => unknown} | null} */
  [kConsumer] = null;

  /** @type {any} */
  #idleTimer = null;
  #onIdle = () => this._onTimeout();
  /** Whether the other end has ended, which ends a stream that may not be half open. */
  #hasEnded = false;
  /** Whether the stream has asked for data, and has not been given any since. */
  #wanted = false;
  /** @type {((status: number) => void) | null} Ends the write or shutdown in progress. */
  #finishRequest = null;
  /** @type {number | undefined} The result of a write that was made ahead of the stream. */
  #earlyStatus;
  /** @type {(string | Uint8Array)[]} The write that waits for the connection. */
  #waiting = [];
  #lastUnsent = 0;
  #bytesSent = 0;

  /** @param {import('./arguments').Options} options */
  constructor(options) {
    super({
      ...options,
      allowHalfOpen: Boolean(options.allowHalfOpen),
      autoDestroy: true,
      decodeStrings: false,
      emitClose: false,
      signal: undefined,
    });
    this.on('end', () => (this.#hasEnded = true));
  }

  /** @param {StreamHandle} handle */
  _own(handle) {
    super._own(handle);
    this.#hasEnded = handle.reading = false;
    handle.onread = (chunk) => this.#receive(chunk);
    handle.onend = (status) => this.#receiveEnd(status);
  }

  // Reading

  _read() {
    const handle = this._handle;
    if (this.connecting || !handle) {
      this.once('connect', this._read);
      return;
    }
    this.#wanted = true;
    if (handle.reading) return;
    handle.reading = true;
    const status = handle.readStart();
    if (status < 0) this.destroy(errnoException(status, 'read'));
  }

  /** @param {Buffer} chunk */
  #receive(chunk) {
    const state = this._readableState;
    const isFirst = this.bytesRead === 0;
    this.bytesRead += chunk.length;
    this.#idleTimer?.refresh();

    // push() would only emit the chunk, and spend a tick on asking for the next one.
    const listener = this._events.data;
    if (listener && this.#wanted && state.flowing && state.length === 0 && !state.decoder) {
      const consumer = this[kConsumer];
      if (consumer && consumer.listener === listener) return consumer.read(chunk);
      if (!isFirst && state.awaitDrainWriters === null) return this.emit('data', chunk);
    }
    this.#wanted = false;
    if (!this.push(chunk) && this._handle) {
      this._handle.reading = false;
      this._handle.readStop();
    }
    return undefined;
  }

  /** @param {number} status */
  #receiveEnd(status) {
    if (status === codes.EOF) {
      this.push(null);
      this.read(0);
    } else {
      this.destroy(errnoException(status, 'read'));
    }
  }

  /** Takes nothing more from the system until the next read(), though the buffer has room. */
  _stopReading() {
    if (!this._handle) return;
    this._readableState.reading = this._handle.reading = false;
    this._handle.readStop();
  }

  // Writing

  /**
   * @param {any} chunk
   * @param {any} [encoding]
   * @param {any} [callback]
   */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (state.ending && this.#hasEnded && !this.allowHalfOpen) {
      return this.#refuseWrite(typeof encoding === 'function' ? encoding : callback);
    }
    // A plain write that the kernel takes at once need not pass through the stream's queue.
    if (this.#takesDirectly(state, chunk, encoding)) {
      this.#idleTimer?.refresh();
      const status = /** @type {StreamHandle} */ (this._handle).write(chunk);
      if (status === 0) {
        if (typeof callback === 'function') reportWritten(state, callback);
        return true;
      }
      this.#earlyStatus = status;
    }
    return super.write(chunk, encoding, callback);
  }

  /**
   * @param {any} state the stream's `_writableState`
   * @param {unknown} chunk
   * @param {unknown} encoding
   */
  #takesDirectly(state, chunk, encoding) {
    if (state.writing || state.corked || state.ending || state.needDrain || state.errored)
      return false;
    if (this.connecting || !this._handle || this._write !== ownWrite) return false;
    if (encoding !== undefined && encoding !== 'utf8') return false;
    return typeof chunk === 'string' ? state.defaultEncoding === 'utf8' : isUint8Array(chunk);
  }

  /** @param {unknown} callback */
  #refuseWrite(callback) {
    const error = new Error('This socket has been ended by the other party');
    Object.assign(error, { code: 'EPIPE' });
    if (typeof callback === 'function') process.nextTick(callback, error);
    this.destroy(error);
    return false;
  }

  /**
   * @param {any} chunk
   * @param {BufferEncoding} encoding
   * @param {Callback} callback
   */
  _write(chunk, encoding, callback) {
    this.#send([toPiece({ chunk, encoding })], callback);
  }

  /**
   * @param {{chunk: any, encoding: BufferEncoding}[]} writes
   * @param {Callback} callback
   */
  _writev(writes, callback) {
    this.#send(writes.map(toPiece), callback);
  }

  /**
   * @param {(string | Uint8Array)[]} pieces
   * @param {Callback} callback
   */
  #send(pieces, callback) {
    const handle = this._handle;
    if (this.connecting) {
      this.#sendOnceConnected(pieces, callback);
      return;
    }
    if (!handle) {
      callback(closedError());
      return;
    }
    this.#idleTimer?.refresh();
    const status = this.#earlyStatus ?? handle.writeAll(pieces, pieces.length);
    this.#earlyStatus = undefined;
    if (status !== IN_PROGRESS) {
      callback(status < 0 ? errnoException(status, 'write') : null);
      return;
    }
    this.#lastUnsent = handle.writeQueueSize;
    this.#awaitRequest(handle, 'WRITEWRAP', (result) => {
      this.#lastUnsent = 0;
      this.#idleTimer?.refresh();
      callback(result < 0 ? errnoException(result, 'write') : null);
    });
  }

  /**
   * @param {(string | Uint8Array)[]} pieces
   * @param {Callback} callback
   */
  #sendOnceConnected(pieces, callback) {
    const message = 'Socket closed before the connection was established';
    const fail = () => callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    this.#waiting = pieces;
    this.once('close', fail);
    this.once('connect', () => {
      this.off('close', fail);
      this.#waiting = [];
      this.#send(pieces, callback);
    });
  }

  /**
   * @param {StreamHandle} handle
   * @param {string} type for async_hooks
   * @param {(status: number) => void} finish
   */
  #awaitRequest(handle, type, finish) {
    this.#finishRequest = bindCallback(finish, type);
    handle.onfinished = (status) => this.#endRequest(status);
  }

  /** @param {number} status */
  #endRequest(status) {
    const finish = this.#finishRequest;
    this.#finishRequest = null;
    finish?.(status);
  }

  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) this.once('connect', () => this._final(callback));
    else if (this._handle?.shutdown() === IN_PROGRESS)
      this.#awaitRequest(this._handle, 'SHUTDOWNWRAP', () => callback());
    else callback();
  }

  // Closing

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  /**
   * @param {Error | null} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    const handle = this._handle;
    this.connecting = false;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = null;
    if (handle) {
      this.#bytesSent = handle.bytesWritten;
      /** @type {StreamHandle | null} */
      this._handle = null;
      handle.onclose = () => this.#closed(Boolean(error));
      handle.close();
    }
    callback(error);
    if (!handle) process.nextTick(() => this.emit('close'));
  }

  /**
   * A request in progress is cancelled in a callback of its own.
   * @param {boolean} hadError
   */
  #closed(hadError) {
    if (!this.#finishRequest) return this.emit('close', hadError);
    this.#endRequest(codes.ECANCELED);
    return () => this.emit('close', hadError);
  }

  // Silence

  /**
   * @param {number} duration
   * @param {() => void} [callback]
   */
  setTimeout(duration, callback) {
    if (this._writableState.destroyed) return this;
    this.timeout = duration;
    const delay = parseTimeout(duration, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.#idleTimer) clearTimeout(this.#idleTimer);
    this.#idleTimer = delay > 0 ? setInternalTimer(this.#onIdle, delay) : null;
    if (callback) this[delay > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  _unrefTimer() {
    this.#idleTimer?.refresh();
  }

  /** A socket is not idle while a long write is making progress. */
  _onTimeout() {
    const before = this.#lastUnsent;
    this.#lastUnsent = this._handle?.writeQueueSize ?? 0;
    if (this.#lastUnsent < before) this._unrefTimer();
    else this.emit('timeout');
  }

  // Sizes

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  }

  get bytesWritten() {
    if (!(#bytesSent in this)) return undefined; // Some packages read a prototype's getters.
    let size = this._handle?.bytesWritten ?? this.#bytesSent;
    if (this.connecting) for (const piece of this.#waiting) size += Buffer.byteLength(piece);
    for (const write of this.writableBuffer) size += Buffer.byteLength(toPiece(write));
    return size;
  }
}

const ownWrite = HandleStream.prototype._write;

module.exports = { HandleStream, closedError, kConsumer };
