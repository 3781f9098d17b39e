'use strict';
// net.Socket: a duplex stream over a stream handle.

const { requireAccess } = require('../../web/agent_binding');
const { AbortError, codedError, missingApi, missingArgs } = require('../../web/errors');
const { validateFunction, validateInt32 } = require('../../web/validate');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { Duplex } = require('../modules/stream');
const { clearTimeout, setInternalTimer } = require('../timers/timers_binding');
const { codes, errnoException } = require('../system_error');
const { onAbort } = require('./abort');
const { normalizeArguments, parseTimeout } = require('./arguments');
const { legacyBase, legacyClass } = require('./legacy_class');
const { IN_PROGRESS, createPipe, createTcp, open } = require('./stream_binding');

/**
 * @typedef {import('./stream_binding').StreamHandle} StreamHandle
 * @typedef {import('./stream_binding').Address} Address
 * @typedef {import('./arguments').Options} Options
 * @typedef {(error?: Error | null) => void} Callback
 */

/**
 * A socket's property for a parser that listens to 'data': `{listener, read}`. While it is the only
 * listener, `read` is called in its place, as the handle's own `onread`.
 */
const kConsumer = Symbol('consumer');

/** Seconds of silence before the first keep-alive probe, unless the script says. */
const SYSTEM_KEEP_ALIVE = 7200;

/** @param {number} fd */
function openDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  const handle = open(fd);
  if (typeof handle === 'number') throw errnoException(handle, 'open');
  return handle;
}

/** @param {{chunk: any, encoding: BufferEncoding}} write */
function toPiece({ chunk, encoding }) {
  return typeof chunk !== 'string' || encoding === 'utf8' ? chunk : Buffer.from(chunk, encoding);
}

/**
 * @param {Socket} socket
 * @param {AbortSignal} signal
 */
function destroyOnAbort(socket, signal) {
  const abort = () => socket.destroy(new AbortError(undefined, { cause: signal.reason }));
  onAbort(signal, socket, 'close', abort);
}

function closedError() {
  return codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
}

class Socket extends legacyBase(Duplex) {
  connecting = false;
  bytesRead = 0;
  /** @type {StreamHandle | null} */
  _handle = null;
  /** @type {any} */
  server = null;
  /** @type {any} */
  _server = null;
  _hadError = false;
  /** @type {{listener: Function, read: (chunk: Buffer) => unknown} | null} */
  [kConsumer] = null;

  /** @type {import('./dialer').Dialer | null} */
  #dialer = null;
  /** @type {any} */
  #idleTimer = null;
  /** Whether the stream has asked for data, and has not been given any since. */
  #wanted = false;
  /** @type {((status: number) => void) | null} Ends the write or shutdown in progress. */
  #finishRequest = null;
  /** @type {number | undefined} The result of a write that was made ahead of the stream. */
  #earlyStatus;
  #lastUnsent = 0;
  #bytesSent = 0;
  #referenced = true;
  #noDelay;
  #keepAliveSeconds = 0;
  /** @type {Address | undefined} */
  #peer;

  /** @param {Options | number} [settings] */
  constructor(settings) {
    const options = typeof settings === 'number' ? { fd: settings } : (settings ?? {});
    super({
      ...options,
      allowHalfOpen: Boolean(options.allowHalfOpen),
      autoDestroy: true,
      decodeStrings: false,
      emitClose: false,
      signal: undefined,
    });
    if (options.onread) throw missingApi("net.Socket's onread option");
    if (options.blockList) this.blockList = options.blockList;
    this.#noDelay = Boolean(options.noDelay);
    if (options.keepAlive) this.setKeepAlive(true, options.keepAliveInitialDelay);
    if (options.signal) destroyOnAbort(this, options.signal);

    const handle = options.handle ?? (options.fd === undefined ? null : openDescriptor(options.fd));
    if (!handle) return;
    this.#attach(handle);
    this.#startUsing(handle);
    if (options.pauseOnCreate) this.readableFlowing = false;
    else if (options.readable !== false && !options.manualStart) this.read(0);
  }

  /** @param {StreamHandle} handle */
  #attach(handle) {
    this._handle = handle;
    handle.reading = false;
    handle.onread = (chunk) => this.#receive(chunk);
    handle.onend = (status) => this.#receiveEnd(status);
    if (!this.#referenced) handle.unref();
  }

  /** @param {StreamHandle} handle */
  #startUsing(handle) {
    handle.onfinished = (status) => this.#endRequest(status);
    if (this.#noDelay) handle.setNoDelay(true);
    if (this.#keepAliveSeconds) handle.setKeepAlive(this.#keepAliveSeconds);
  }

  // Connecting

  /** @param {any[]} args */
  connect(...args) {
    requireAccess('network', 'socket.connect');
    const [options, callback] = normalizeArguments(Array.isArray(args[0]) ? args[0] : args);
    if (callback) this.once('connect', callback);
    if (options.port === undefined && !options.path) throw missingArgs(['options', 'port', 'path']);
    if (!this._handle) {
      this._undestroy();
      this.#peer = undefined;
      this.#attach(options.path ? createPipe() : createTcp());
    }
    this._unrefTimer();
    this.connecting = true;
    const { Dialer } = require('./dialer');
    this.#dialer = new Dialer(this, options, {
      renewHandle: () => {
        this._handle?.close();
        this.#attach(createTcp());
      },
      connected: () => this.#connected(),
    });
    this.#dialer.start();
    return this;
  }

  #connected() {
    this.connecting = false;
    this.#dialer = null;
    this.#startUsing(/** @type {StreamHandle} */ (this._handle));
    this._unrefTimer();
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) this.read(0);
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
      if (this[kConsumer]?.listener === listener) return this[kConsumer]?.read(chunk);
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

  // Writing

  /**
   * @param {any} chunk
   * @param {any} [encoding]
   * @param {any} [callback]
   */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (state.ending && this.readableEnded && !this.allowHalfOpen) {
      return this.#refuseWrite(typeof encoding === 'function' ? encoding : callback);
    }
    // A plain write that the kernel takes at once leaves no trace in the stream's state.
    const isIdle = !(
      state.writing ||
      state.corked ||
      state.ending ||
      state.needDrain ||
      state.errored
    );
    if (isIdle && encoding === undefined && callback === undefined && this.#takesDirectly(chunk)) {
      this.#idleTimer?.refresh();
      const status = /** @type {StreamHandle} */ (this._handle).write(chunk);
      if (status === 0) return true;
      this.#earlyStatus = status;
    }
    return super.write(chunk, encoding, callback);
  }

  /** @param {unknown} chunk */
  #takesDirectly(chunk) {
    if (this.connecting || !this._handle || this._write !== ownWrite) return false;
    if (typeof chunk === 'string') return this._writableState.defaultEncoding === 'utf8';
    return chunk instanceof Uint8Array;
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
    this.#finishRequest = (result) => {
      this.#lastUnsent = 0;
      this.#idleTimer?.refresh();
      callback(result < 0 ? errnoException(result, 'write') : null);
    };
  }

  /**
   * @param {(string | Uint8Array)[]} pieces
   * @param {Callback} callback
   */
  #sendOnceConnected(pieces, callback) {
    const message = 'Socket closed before the connection was established';
    const fail = () => callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    this.once('close', fail);
    this.once('connect', () => {
      this.off('close', fail);
      this.#send(pieces, callback);
    });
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
    else if (this._handle?.shutdown() === IN_PROGRESS) this.#finishRequest = () => callback();
    else callback();
  }

  // Closing

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    if (!this._handle) return this.destroy(closedError());
    if (!this._handle.isTcp) {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    if (this.connecting) return this.once('connect', this.resetAndDestroy);
    this._handle.resetOnClose();
    return this.destroy();
  }

  /**
   * @param {Error | null} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    const handle = this._handle;
    this.connecting = false;
    this.#dialer?.cancel();
    this.#stopIdleTimer();
    if (handle) {
      this.#bytesSent = handle.bytesWritten;
      this._handle = null;
      handle.onclose = () => this.#closed(Boolean(error));
      handle.close();
    }
    callback(error);
    if (!handle) process.nextTick(() => this.emit('close'));
    this._server?._forgetConnection();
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

  // Settings

  /**
   * @param {number} duration
   * @param {() => void} [callback]
   */
  setTimeout(duration, callback) {
    if (this.destroyed) return this;
    this.timeout = duration;
    const delay = parseTimeout(duration, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.#stopIdleTimer();
    if (delay > 0) this.#idleTimer = setInternalTimer(() => this._onTimeout(), delay);
    if (callback) this[delay > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  #stopIdleTimer() {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = null;
  }

  _unrefTimer() {
    this.#idleTimer?.refresh();
  }

  /** A long write that is getting on is not idleness. */
  _onTimeout() {
    const before = this.#lastUnsent;
    this.#lastUnsent = this._handle?.writeQueueSize ?? 0;
    if (this.#lastUnsent < before) this._unrefTimer();
    else this.emit('timeout');
  }

  setNoDelay(enable = true) {
    if (this.#noDelay !== Boolean(enable)) this._handle?.setNoDelay(Boolean(enable));
    this.#noDelay = Boolean(enable);
    return this;
  }

  setKeepAlive(enable = false, delay = 0) {
    const seconds = enable ? Math.max(Math.trunc(delay / 1000), 0) || SYSTEM_KEEP_ALIVE : 0;
    if (seconds !== this.#keepAliveSeconds) this._handle?.setKeepAlive(seconds);
    this.#keepAliveSeconds = seconds;
    return this;
  }

  ref() {
    this.#referenced = true;
    this._handle?.ref();
    return this;
  }

  unref() {
    this.#referenced = false;
    this._handle?.unref();
    return this;
  }

  // Facts

  /** @returns {Partial<Address>} */
  address() {
    return this._handle?.localAddress() ?? {};
  }

  /** @returns {Partial<Address>} */
  _getpeername() {
    return (this.#peer ??= this.connecting ? undefined : this._handle?.remoteAddress()) ?? {};
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  }

  get bytesWritten() {
    let size = this._handle?.bytesWritten ?? this.#bytesSent;
    if (this.connecting) size += this._writableState.writelen;
    for (const write of this.writableBuffer) size += Buffer.byteLength(toPiece(write));
    return size;
  }
}

const ownWrite = Socket.prototype._write;

for (const [suffix, key] of Object.entries({
  Address: 'address',
  Family: 'family',
  Port: 'port',
})) {
  for (const [end, method] of Object.entries({ local: 'address', remote: '_getpeername' })) {
    Object.defineProperty(Socket.prototype, end + suffix, {
      get() {
        return this[method]()[key];
      },
      enumerable: true,
    });
  }
}

module.exports = { Socket: legacyClass(Socket), kConsumer, openDescriptor };
