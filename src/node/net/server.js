'use strict';
// net.Server

const { isVirtual, requireAccess } = require('../../agent/agent_binding');
const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const { validateAbortSignal, validateNumber } = require('../../agent/validate');
const { abortUntil } = require('../events/abort_listener');
const EventEmitter = require('../modules/events');
const process = require('../modules/process');
const { getDefaultHighWaterMark } = require('../modules/stream');
const { errnoException, errorMessage, hostPortException } = require('../system_error');
const { legacyClass } = require('../util/legacy_class');
const {
  isIP,
  isPath,
  normalizeArguments,
  parsePort,
  validateCommonOptions,
} = require('./arguments');
const { channels } = require('./diagnostics');
const { handleOwner, isHandle } = require('./handle_owner');
const { bindTo, sharing } = require('./places');
const { Socket } = require('./socket');
const { createTcp } = require('./stream_binding');

/**
 * @typedef {import('./stream_binding').StreamHandle} StreamHandle
 * @typedef {import('./arguments').Options} Options
 */

const DEFAULT_BACKLOG = 511;
const RESERVED_PORTS = 16;
/** Such an address cannot be bound without naming its interface. */
const LINK_LOCAL = /^fe[89ab].:/i;

/** @type {StreamHandle[]} */
const reservations = [];

/**
 * Keeps the system from giving a closed server's port to another process, such as a parallel run
 * of the explorer. Connections to it are refused, and it can be listened on again.
 * @param {import('./stream_binding').Address} where
 */
function reservePort({ address, port }) {
  const handle = createTcp();
  handle.bind(address, port);
  handle.unref();
  if (reservations.push(handle) > RESERVED_PORTS) reservations.shift()?.close();
}

class Server extends handleOwner(EventEmitter) {
  _connections = 0;
  /** @type {string | undefined} */
  _pipeName;
  /** @type {Set<import('../child/lent_sockets').Borrower>} Those that were sent its connections. */
  _borrowers = new Set();
  /** Counts calls of listen() and close(), so that a lookup knows when it has been overtaken. */
  #generation = 0;

  /**
   * @param {any} [options]
   * @param {Function} [listener]
   */
  constructor(options, listener) {
    super();
    if (typeof options === 'function') [options, listener] = [{}, options];
    options ??= {};
    if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
    if (typeof listener === 'function') this.on('connection', listener);
    validateCommonOptions(options);
    const { highWaterMark = -1, keepAliveInitialDelay = 0 } = options;
    validateNumber(highWaterMark, 'options.highWaterMark');
    this.allowHalfOpen = Boolean(options.allowHalfOpen);
    this.pauseOnConnect = Boolean(options.pauseOnConnect);
    this.noDelay = Boolean(options.noDelay);
    this.keepAlive = Boolean(options.keepAlive);
    this.keepAliveInitialDelay = Math.max(Math.trunc(keepAliveInitialDelay / 1000), 0);
    this.highWaterMark = highWaterMark < 0 ? getDefaultHighWaterMark(false) : highWaterMark;
    this.blockList = options.blockList;
  }

  get listening() {
    return this._handle !== null;
  }

  /** @param {any[]} args */
  listen(...args) {
    requireAccess('network', 'server.listen');
    const [options, callback] = normalizeArguments(args);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    channels.listen.asyncStart.publish({ server: this, options });
    if (callback) this.once('listening', callback);
    if (options.reusePort && isVirtual) throw missingApi('In virtual time, the reusePort option');
    validateAbortSignal(options.signal, 'options.signal');
    if (options.signal) abortUntil(options.signal, this, 'close', () => this.close());
    this.#generation++;
    const backlog =
      options.backlog || args.slice(1).find((each) => typeof each === 'number') || DEFAULT_BACKLOG;
    const isPortLeftOut = args.length === 0 || args[0] === callback;
    const port = isPortLeftOut ? 0 : 'port' in options && (options.port ?? 0);

    const bound = options._handle ?? options.handle ?? options;
    if (isHandle(bound)) {
      const where = bound.localAddress();
      this.#start(bound, backlog, where?.address ?? null, where?.port ?? -1);
    } else if (typeof options.fd === 'number' && options.fd >= 0) {
      this.#listenAt({ address: null, port: 0, fd: options.fd, backlog }, options);
    } else if (typeof port === 'number' || typeof port === 'string') {
      this.#listenOnHost(options, parsePort(port, 'options.port'), backlog);
    } else if (isPath(options.path)) {
      if (options.path[0] === '\0' && (options.readableAll || options.writableAll)) {
        // The misspelling is Node's.
        const reason =
          'can not set readableAll or writableAllt to true when path is abstract unix socket';
        throw invalidArgValue('options', options, reason);
      }
      const sharedMode = (options.readableAll ? 0o444 : 0) | (options.writableAll ? 0o222 : 0);
      this._pipeName = options.path;
      this.#listenAt({ address: options.path, port: -1, backlog, sharedMode }, options);
    } else if ('port' in options || 'path' in options) {
      throw invalidArgValue('options', options);
    } else {
      throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    }
    return this;
  }

  /**
   * @param {Options} options
   * @param {number} port
   * @param {number} backlog
   */
  #listenOnHost(options, port, backlog) {
    const { host, ipv6Only, reusePort } = options;
    /** @param {string | null} address */
    const listenOn = (address) =>
      this.#listenAt({ address, port, backlog, ipv6Only, reusePort }, options);
    if (!host) return listenOn(null);
    const generation = this.#generation;
    /** @type {(error: Error | null, found: import('./lookup').Found[]) => void} */
    const answer = (error, found) => {
      if (generation !== this.#generation) return;
      if (error) this.emit('error', error);
      else listenOn((found.find(({ address }) => !LINK_LOCAL.test(address)) ?? found[0]).address);
    };
    require('../modules/dns').lookup(host, { all: true }, answer);
  }

  /**
   * A worker of a cluster shares the primary's socket, unless it asks for one of its own.
   * @param {import('./places').Place} place
   * @param {Options} options
   */
  #listenAt(place, { exclusive }) {
    const { backlog, port } = place;
    if (!sharing.askToListen || exclusive || place.reusePort) {
      const { handle, status, address } = bindTo(place);
      if (handle) this.#start(handle, backlog, address, port);
      else this.#failToListen(status, address, port);
      return;
    }
    const generation = this.#generation;
    sharing.askToListen(this, place, (status, handle) => {
      if (generation !== this.#generation) handle?.close();
      else if (handle) this.#start(handle, backlog, place.address, port);
      else this.emit('error', hostPortException(status, 'bind', place.address, port));
    });
  }

  /**
   * @param {StreamHandle} handle
   * @param {number} backlog
   * @param {string | null} address
   * @param {number} port
   */
  #start(handle, backlog, address, port) {
    const isListening = Boolean(handle.onconnection); // as another server's handle is
    const status = isListening ? 0 : handle.listen(backlog);
    if (status < 0) {
      handle.close();
      this.#failToListen(status, address, port);
      return;
    }
    this._own(handle);
    this._connectionKey = `${isIP(address) || -1}:${address}:${port}`;
    handle.onconnection = (errno, client) =>
      client ? this.#accept(client) : this.emit('error', errnoException(errno, 'accept'));
    channels.listen.asyncEnd.publish({ server: this });
    process.nextTick(() => this._handle && this.emit('listening'));
  }

  /**
   * @param {number} status
   * @param {string | null} address
   * @param {number} port
   */
  #failToListen(status, address, port) {
    const error = hostPortException(status, 'listen', address, port);
    error.message = error.message.replace(error.code, `$&: ${errorMessage(status)}`);
    channels.listen.error.publish({ server: this, error });
    process.nextTick(() => this.emit('error', error));
  }

  /** @param {StreamHandle} handle */
  #accept(handle) {
    if (this.#turnsAway(handle)) {
      handle.close();
      return;
    }
    const socket = new Socket({
      handle,
      allowHalfOpen: this.allowHalfOpen,
      pauseOnCreate: this.pauseOnConnect,
      noDelay: this.noDelay,
      keepAlive: this.keepAlive,
      keepAliveInitialDelay: this.keepAliveInitialDelay * 1000,
      highWaterMark: this.highWaterMark,
    });
    this._connections++;
    socket.server = socket._server = this;
    this.emit('connection', socket);
    if (channels.serverSocket.hasSubscribers) channels.serverSocket.publish({ socket });
  }

  /** @param {StreamHandle} handle */
  #turnsAway(handle) {
    const isFull = this._connections >= (this.maxConnections ?? Infinity);
    if (!isFull && !this.blockList) return false;
    const [local, remote] = [handle.localAddress(), handle.remoteAddress()];
    if (!isFull) return remote && this.blockList.check(remote.address, remote.family);
    const ends = local && {
      __proto__: null,
      localAddress: local.address,
      localPort: local.port,
      localFamily: local.family,
      remoteAddress: remote?.address,
      remotePort: remote?.port,
      remoteFamily: remote?.family,
    };
    this.emit('drop', ...(ends ? [ends] : []));
    return true;
  }

  _forgetConnection() {
    this._connections--;
    this.#closeIfDrained();
  }

  #closeIfDrained() {
    if (!this._handle && this._connections === 0) process.nextTick(() => this.emit('close'));
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    const handle = this._handle;
    this.#generation++;
    if (typeof callback === 'function') {
      const notRunning = () =>
        callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', handle ? callback : notRunning);
    }
    const where = isVirtual && !sharing.askToListen && handle?.localAddress();
    handle?.close();
    if (where) reservePort(where);
    /** @type {StreamHandle | null} */
    this._handle = null;
    for (const borrower of this._borrowers) {
      this._connections++;
      borrower.whenAllClosed().then(() => this._forgetConnection());
    }
    this.#closeIfDrained();
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }

  /**
   * With `captureRejections`: a listener that fails costs only its connection.
   * @param {Error} error
   * @param {string} event
   * @param {any[]} args
   */
  [EventEmitter.captureRejectionSymbol](error, event, ...args) {
    if (event === 'connection') args[0].destroy(error);
    else this.emit('error', error);
  }

  address() {
    return this._handle?.localAddress() ?? this._pipeName ?? null;
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    /** @param {number[]} lent */
    const report = (lent) =>
      process.nextTick(
        callback,
        null,
        lent.reduce((sum, count) => sum + count, this._connections),
      );
    const counts = [...this._borrowers].map((borrower) => borrower.count());
    if (counts.length === 0) report([]);
    else Promise.all(counts).then(report);
    return this;
  }
}

module.exports = { Server: legacyClass(Server) };
