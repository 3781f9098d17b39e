'use strict';
// net.Socket: how a handle stream is connected, and what TCP adds to it.

const { requireAccess } = require('../../agent/agent_binding');
const {
  abortError,
  codedError,
  invalidArgValue,
  missingArgs,
  missingFunctions,
} = require('../../agent/errors');
const { validateInt32 } = require('../../agent/validate');
const { abortUntil } = require('../events/abort_listener');
const { errnoException } = require('../system_error');
const { legacyClass } = require('../util/legacy_class');
const { normalizeArguments, validateCommonOptions } = require('./arguments');
const { HandleStream, closedError } = require('./handle_stream');
const { createPipe, createTcp, open } = require('./stream_binding');

/**
 * @typedef {import('./stream_binding').StreamHandle} StreamHandle
 * @typedef {import('./stream_binding').Address} Address
 * @typedef {import('./arguments').Options} Options
 */

/** Seconds of silence before the first keep-alive probe, unless the script says. */
const SYSTEM_KEEP_ALIVE = 7200;

/** @param {number} fd */
function openDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  const handle = open(fd);
  if (typeof handle === 'number') throw errnoException(handle, 'open');
  return handle;
}

class Socket extends HandleStream {
  /** @type {any} */
  server = null;
  /** @type {any} */
  _server = null;
  _hadError = false;

  /** @type {import('./dialer').Dialer | null} */
  #dialer = null;
  #noDelay;
  #keepAliveSeconds = 0;
  /** @type {Address | undefined} */
  #peer;
  /** @type {((chunk: Uint8Array) => void) | undefined} */
  #onread;

  /** @param {Options | number} [settings] */
  constructor(settings) {
    const options = typeof settings === 'number' ? { fd: settings } : (settings ?? {});
    for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
      if (options[name])
        throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
    }
    validateCommonOptions(options);
    super(options);
    if (options.onread?.buffer && typeof options.onread.callback === 'function') {
      this.#onread = require('./onread').readIntoBuffer(this, options.onread);
    }
    if (options.blockList) this.blockList = options.blockList;
    this.#noDelay = Boolean(options.noDelay);
    if (options.keepAlive) this.setKeepAlive(true, options.keepAliveInitialDelay);
    const { signal } = options;
    if (signal) abortUntil(signal, this, 'close', () => this.destroy(abortError(signal)));

    const handle = options.handle ?? (options.fd === undefined ? null : openDescriptor(options.fd));
    if (!handle) return;
    this._own(handle);
    this.#applySettings(handle);
    if (options.pauseOnCreate) this.readableFlowing = false;
    else if (options.readable !== false && !options.manualStart) this.read(0);
  }

  /** @param {StreamHandle} handle */
  _own(handle) {
    super._own(handle);
    if (this.#onread) handle.onread = this.#onread;
  }

  /** @param {StreamHandle} handle */
  #applySettings(handle) {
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
      this._own(options.path ? createPipe() : createTcp());
    }
    this._unrefTimer();
    this.connecting = true;
    const { Dialer } = require('./dialer');
    this.#dialer = new Dialer(this, options, {
      renewHandle: () => {
        this._handle?.close();
        this._own(createTcp());
      },
      connected: () => this.#connected(),
    });
    this.#dialer.start();
    return this;
  }

  #connected() {
    this.connecting = false;
    this.#dialer = null;
    this.#applySettings(/** @type {StreamHandle} */ (this._handle));
    this._unrefTimer();
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) this.read(0);
  }

  // Closing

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
   * @param {(error?: Error | null) => void} callback
   */
  _destroy(error, callback) {
    this.#dialer?.cancel();
    super._destroy(error, callback);
    this._server?._forgetConnection();
  }

  // Settings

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

  // Facts

  /** @returns {Partial<Address>} */
  address() {
    return this._handle?.localAddress() ?? {};
  }

  /** @returns {Partial<Address>} */
  _getpeername() {
    return (this.#peer ??= this.connecting ? undefined : this._handle?.remoteAddress()) ?? {};
  }

  get _connecting() {
    return this.connecting;
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
}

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

Object.assign(
  Socket.prototype,
  missingFunctions('socket', ['getTypeOfService', 'setTypeOfService']),
);

module.exports = { Socket: legacyClass(Socket), openDescriptor };
