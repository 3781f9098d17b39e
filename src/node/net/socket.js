'use strict';
// net.Socket: how a handle stream is connected, and what TCP adds to it.

const { requireAccess } = require('../../agent/agent_binding');
const {
  abortError,
  codedError,
  invalidArgType,
  invalidArgValue,
  missingArgs,
} = require('../../agent/errors');
const { validateAbortSignal, validateInt32 } = require('../../agent/validate');
const { abortUntil } = require('../events/abort_listener');
const { codes, errnoException } = require('../system_error');
const { legacyClass } = require('../util/legacy_class');
const { normalizeArguments, validateCommonOptions } = require('./arguments');
const { channels } = require('./diagnostics');
const { HandleStream, closedError } = require('./handle_stream');
const { createPipe, createTcp, open } = require('./stream_binding');

/**
 * @typedef {import('./stream_binding').StreamHandle} StreamHandle
 * @typedef {import('./stream_binding').Address} Address
 * @typedef {import('./arguments').Options} Options
 */

/** @param {number | undefined} milliseconds */
const toSeconds = (milliseconds) => milliseconds && Math.trunc(milliseconds / 1000);

/** @param {number} fd */
function isOpenFile(fd) {
  try {
    return !require('../modules/fs').fstatSync(fd).isDirectory();
  } catch {
    return false;
  }
}

/** @param {number} fd */
function openDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  const handle = open(fd);
  if (typeof handle !== 'number') return handle;
  if (handle !== codes.EINVAL) throw errnoException(handle, 'open');
  const type = isOpenFile(fd) ? 'FILE' : 'UNKNOWN';
  throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${type}`);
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
  /** @type {Parameters<StreamHandle['setKeepAlive']>} */
  #keepAlive = [false, 0];
  /** @type {number | undefined} */
  #typeOfService;
  /** @type {Address | undefined} */
  #peer;
  /** @type {((handle: StreamHandle) => void) | undefined} For the `onread` option. */
  #redirectReads;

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
      this.#redirectReads = require('./onread').readIntoBuffer(this, options.onread);
    }
    if (options.blockList) this.blockList = options.blockList;
    this.#noDelay = Boolean(options.noDelay);
    if (options.keepAlive) this.setKeepAlive(true, Math.max(options.keepAliveInitialDelay ?? 0, 0));
    const { signal, typeOfService } = options;
    if (typeOfService !== undefined) validateInt32(typeOfService, 'options.typeOfService', 0, 255);
    this.#typeOfService = typeOfService;
    validateAbortSignal(signal || undefined, 'signal');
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
    this.#redirectReads?.(handle);
  }

  /** @param {StreamHandle} handle */
  #applySettings(handle) {
    if (this.#noDelay) handle.setNoDelay?.(true);
    if (this.#keepAlive[0]) handle.setKeepAlive?.(...this.#keepAlive);
    if (this.#typeOfService) handle.setTypeOfService?.(this.#typeOfService);
  }

  // Connecting

  /** @param {any[]} args */
  connect(...args) {
    requireAccess('network', 'socket.connect');
    const [options, callback] = normalizeArguments(args);
    channels.clientSocket.publish({ socket: this });
    if (callback) this.once('connect', callback);
    if (options.port === undefined && !options.path) throw missingArgs(['options', 'port', 'path']);
    if (!this._handle) {
      this._undestroy();
      this.#peer = undefined;
      this.bytesRead = 0;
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

  /** Lets go of the handle, unread and open, for another process to take over. */
  _releaseHandle() {
    const handle = this._handle;
    this._stopReading();
    this.setTimeout(0)._handle = null;
    this.parser?.receiver.onSocketSent?.();
    return handle;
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
   * @param {(error?: Error | null) => void} callback
   */
  _destroy(error, callback) {
    this.#dialer?.cancel();
    super._destroy(error, callback);
    this._server?._forgetConnection();
  }

  // Settings

  setNoDelay(enable = true) {
    if (this.#noDelay !== Boolean(enable)) this._handle?.setNoDelay?.(Boolean(enable));
    this.#noDelay = Boolean(enable);
    return this;
  }

  /**
   * @param {any} [enable] or an object with all four
   * @param {number} [initialDelay]
   * @param {number} [interval]
   * @param {number} [count]
   */
  setKeepAlive(enable, initialDelay, interval, count) {
    if (typeof enable === 'object' && enable) ({ enable, initialDelay, interval, count } = enable);
    const earlier = this.#keepAlive;
    this.#keepAlive = [Boolean(enable), toSeconds(initialDelay) || 0, toSeconds(interval), count];
    if (this.#keepAlive.some((value, index) => value !== earlier[index]))
      this._handle?.setKeepAlive?.(...this.#keepAlive);
    return this;
  }

  /** @param {number} tos */
  setTypeOfService(tos) {
    if (Number.isNaN(tos)) throw invalidArgType('tos', 'number', tos);
    validateInt32(tos, 'tos', 0, 255);
    const status = (!this.connecting && this._handle?.setTypeOfService?.(tos)) || 0;
    if (status < 0) throw errnoException(status, 'setTypeOfService');
    this.#typeOfService = tos;
    return this;
  }

  getTypeOfService() {
    return this.#typeOfService ?? 0;
  }

  // Facts

  /** @returns {Partial<Address>} */
  address() {
    return this._handle?.localAddress?.() ?? {};
  }

  /** @returns {Partial<Address>} */
  _getpeername() {
    if (!(#peer in this)) return {}; // Some packages read a prototype's getters.
    return (this.#peer ??= this.connecting ? undefined : this._handle?.remoteAddress?.()) ?? {};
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

module.exports = { Socket: legacyClass(Socket), openDescriptor };
