'use strict';
// http.ClientRequest

const { codedError, invalidArgType } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const { Buffer } = require('../modules/buffer');
const net = require('../modules/net');
const process = require('../modules/process');
const { addAbortSignal, finished } = require('../modules/stream');
const { parseTimeout } = require('../net/arguments');
const { isURL } = require('../url/file_url');
const { legacyClass } = require('../util/legacy_class');
const { once } = require('../util/once');
const { shared } = require('./agent');
const { ClientExchange } = require('./client_exchange');
const { clientCreated, clientError, clientStart } = require('./diagnostics');
const { validHeaderEntries, validateHeaderName } = require('./headers');
const { connectionReset } = require('./message_reader');
const { parseUniqueHeaders, refuseIfSent } = require('./outgoing_head');
const { OutgoingMessage } = require('./outgoing_message');
const { takeParsingOptions, validationOf } = require('./parsing_options');
const { MessageScope } = require('./scope');

/** @typedef {import('../net/arguments').Options} Options */

const USUALLY_WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** @param {string} text */
function parseUrl(text) {
  return new (require('../../web/url/url').URL)(text);
}

/**
 * `(url, options, callback)`, where any may be left out.
 * @param {any[]} args
 * @returns {[Options, Function | undefined]}
 */
function parseArguments(args) {
  const callback = args.find((each) => typeof each === 'function');
  const first = typeof args[0] === 'string' ? parseUrl(args[0]) : args[0];
  if (!isURL(first)) return [{ __proto__: null, ...first }, callback];
  return [
    { __proto__: null, ...require('../modules/url').urlToHttpOptions(first), ...args[1] },
    callback,
  ];
}

/** @param {Options} options */
function chooseAgent({ agent, createConnection, _defaultAgent = shared.globalAgent }) {
  if (agent === false) return new _defaultAgent.constructor();
  if (!agent) return typeof createConnection === 'function' ? undefined : _defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {Options} options */
function chooseHost(options) {
  for (const name of ['hostname', 'host']) {
    const host = options[name] ?? '';
    if (typeof host !== 'string') {
      throw invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], host);
    }
    if (host) return host;
  }
  return 'localhost';
}

/** @param {string} path */
function validatePath(path) {
  if (!/[^\x21-\xff]/.test(path)) return;
  const message = 'Request path contains unescaped characters';
  throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', message);
}

/**
 * @param {string} protocol
 * @param {string} expected
 */
function validateProtocol(protocol, expected) {
  if (protocol === expected) return;
  const message = `Protocol "${protocol}" not supported. Expected "${expected}"`;
  throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', message);
}

/** @this {ClientRequest} */
function publishStart() {
  clientStart.publish({ request: this });
}

class ClientRequest extends OutgoingMessage {
  /** @type {any} */
  res = null;
  /** @type {(() => void) | null} */
  timeoutCb = null;
  maxHeadersCount = null;
  aborted = false;
  reusedSocket = false;
  upgradeOrConnect = false;
  _ended = false;
  _path = '/';
  #scope = new MessageScope(this, 'HTTPCLIENTREQUEST');

  /** @param {any[]} args */
  constructor(...args) {
    super();
    const [{ signal, ...given }, callback] = parseArguments(args);
    // What has been put on Object.prototype must not choose where a request goes.
    /** @type {Options} */
    const options = { __proto__: null, ...given };
    const agent = (this.agent = chooseAgent(options));
    const defaultProtocol = (options._defaultAgent ?? shared.globalAgent).protocol;
    const defaultPort = options.defaultPort || agent?.defaultPort;
    this.path = options.path || '/';
    this.protocol = options.protocol || defaultProtocol;
    validateProtocol(this.protocol, agent?.protocol || defaultProtocol);
    this.host = options.host = chooseHost(options);
    options.port ||= defaultPort || 80;

    validateString(options.method ?? '', 'options.method');
    validateHeaderName(options.method || 'GET', 'Method');
    this.method = (options.method || 'GET').toUpperCase();
    if (options.timeout !== undefined) this.timeout = parseTimeout(options.timeout, 'timeout');
    takeParsingOptions(this, options);
    this._highWaterMark = options.highWaterMark ?? this._highWaterMark;
    this.socketPath = options.socketPath;
    this.useChunkedEncodingByDefault = !USUALLY_WITHOUT_BODY.includes(this.method);
    this.shouldKeepAlive = Boolean(agent?.keepAlive) || Number.isFinite(agent?.maxSockets);
    this._uniqueHeaders = parseUniqueHeaders(options.uniqueHeaders);
    if (signal) addAbortSignal(signal, this);
    if (callback) this.once('response', callback);

    this.#takeHeaders(options, defaultPort);
    if (agent) agent.addRequest(this, options);
    else this.#connect(options);
    this.on('prefinish', publishStart);
    clientCreated.publish({ request: this });
  }

  get path() {
    return this._path;
  }

  set path(path) {
    const text = String(path);
    validatePath(text);
    this._path = text;
  }

  _allowsControls() {
    return validationOf(this) !== 'strict';
  }

  /** @param {unknown} error */
  _emitError(error) {
    clientError.publish({ request: this, error });
    this.emit('error', error);
  }

  /**
   * @param {Options} options
   * @param {number | undefined} defaultPort
   */
  #takeHeaders(
    { headers, host, port, auth, setDefaultHeaders = true, setHost = setDefaultHeaders },
    defaultPort,
  ) {
    if (!setDefaultHeaders) {
      this._removed = new Set(['connection', 'content-length', 'transfer-encoding']);
    }
    if (Array.isArray(headers)) {
      this.#fixHead(validHeaderEntries(headers, this));
      return;
    }
    for (const [name, value] of Object.entries(headers ?? {})) this.setHeader(name, value);
    if (setHost && !this.getHeader('host')) {
      const name = net.isIPv6(host) ? `[${host}]` : host;
      this.setHeader('Host', Number(port) === defaultPort ? name : `${name}:${port}`);
    }
    if (auth && !this.getHeader('authorization')) {
      this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    }
    if (this.getHeader('expect')) this.#fixHead();
  }

  /** @param {[string, any][]} [entries] */
  #fixHead(entries) {
    refuseIfSent(this, 'render');
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1\r\n`, entries);
  }

  _implicitHeader() {
    this.#fixHead();
  }

  /** @param {Options} options */
  #connect(options) {
    const answer = once((/** @type {unknown} */ error, /** @type {any} */ socket) => {
      if (error) process.nextTick(() => this._emitError(error));
      else this.onSocket(socket);
    });
    try {
      const socket = options.createConnection({ ...options, path: options.socketPath }, answer);
      if (socket) answer(null, socket);
    } catch (error) {
      answer(error);
    }
  }

  /**
   * Agents call this.
   * @param {any} socket
   * @param {Error} [error]
   */
  onSocket(socket, error) {
    const exchange = socket && !error ? new ClientExchange(this, socket, this.#scope) : undefined;
    const begin = () => {
      if (exchange && !this.destroyed) exchange.start();
      else this.#giveUp(exchange, error);
    };
    process.nextTick(() => this.#scope.run(begin));
  }

  _emitClose() {
    super._emitClose();
    this.#scope.destroy();
  }

  /**
   * The request has failed, or was destroyed, before it could use a socket.
   * @param {ClientExchange | undefined} exchange
   * @param {Error | undefined} error
   */
  #giveUp(exchange, error) {
    const socket = exchange?.socket;
    const reason = error ?? this.errored ?? (!this.aborted && connectionReset('socket hang up'));
    const conclude = () => {
      if (reason && !socket?._hadError) this._emitError(reason);
      this._emitClose();
    };
    this.destroyed = true;
    if (socket && (!this.agent || socket.destroyed)) {
      finished(socket.destroy(this.errored), conclude);
      return;
    }
    exchange?.stopListening();
    socket?.emit('free');
    conclude();
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    if (this.writableFinished && this.res?.complete) return this;
    this.errored = error;
    this.socket?.destroy(error);
    return this;
  }

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    process.nextTick(() => this.emit('abort'));
    this.destroy();
  }

  _forwardTimeout() {
    if (this.timeoutCb) return;
    const forward = (this.timeoutCb = () => this.emit('timeout'));
    this._withSocket((socket) => socket.once('timeout', forward));
  }

  /**
   * The time counts from when the socket has connected.
   * @param {number} duration
   * @param {() => void} [callback]
   */
  setTimeout(duration, callback) {
    if (this._ended) return this;
    const delay = parseTimeout(duration, 'msecs');
    this._forwardTimeout();
    if (callback) this.once('timeout', callback);
    this._withSocket((socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay));
      else socket.setTimeout(delay);
    });
    return this;
  }

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  /** @param {boolean} [enable] */
  setNoDelay(enable) {
    this._withSocket((socket) => socket.setNoDelay(enable));
  }

  /**
   * @param {boolean} [enable]
   * @param {number} [delay]
   */
  setSocketKeepAlive(enable, delay) {
    this._withSocket((socket) => socket.setKeepAlive(enable, delay));
  }
}

module.exports = { parseArguments, ClientRequest: legacyClass(ClientRequest) };
