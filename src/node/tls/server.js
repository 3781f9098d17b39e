'use strict';
// tls.Server

const { codedError, invalidArgType } = require('../../agent/errors');
const { validateFunction, validateNumber } = require('../../agent/validate');
const { Buffer } = require('../modules/buffer');
const { captureRejectionSymbol } = require('../modules/events');
const { Server: NetServer } = require('../net/server');
const { legacyClass } = require('../util/legacy_class');
const { once } = require('../util/once');
const { convertALPNProtocols, validateProtocolOptions } = require('./protocols');
const {
  SecureContext,
  contextOf,
  createSecureContext,
  randomTicketKeys,
  refuseMissing,
  setTicketKeys,
} = require('./secure_context');
const { TLSSocket } = require('./socket');

/** @typedef {import('../net/arguments').Options} Options */

const HANDSHAKE_TIMEOUT = 120_000;

class Server extends NetServer {
  /** @type {{pattern: RegExp, context: SecureContext}[]} */
  #namedContexts = [];
  /** @type {SecureContext | undefined} */
  #context;
  #options;
  /** @type {Uint8Array} */
  #ticketKeys = new Uint8Array();

  /**
   * @param {any} [options]
   * @param {Function} [listener]
   */
  constructor(options, listener) {
    if (typeof options === 'function') [options, listener] = [{}, options];
    options ??= {};
    if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
    refuseMissing(options, ['enableTrace', 'pskCallback']);
    validateProtocolOptions(options);
    validateNumber(options.handshakeTimeout || HANDSHAKE_TIMEOUT, 'options.handshakeTimeout');
    if (options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
    super(options);
    this.#options = options;
    this.requestCert = options.requestCert === true;
    this.rejectUnauthorized = options.rejectUnauthorized !== false;
    this.ALPNCallback = options.ALPNCallback;
    convertALPNProtocols(options.ALPNProtocols, this);
    this.setSecureContext(options);
    this.on('connection', (/** @type {any} */ socket) => this.#greet(socket));
    if (listener) this.on('secureConnection', listener);
  }

  /** @param {Options} options */
  setSecureContext(options) {
    this.#context = createSecureContext({
      ...options,
      honorCipherOrder: options.honorCipherOrder ?? true,
      sessionIdContext: options.sessionIdContext || 'gyre',
    });
    this.setTicketKeys(options.ticketKeys || randomTicketKeys(contextOf(this.#context)));
  }

  getTicketKeys() {
    return Buffer.from(this.#ticketKeys);
  }

  /** @param {Uint8Array} keys servers that have the same ones can resume each other's sessions */
  setTicketKeys(keys) {
    this.#ticketKeys = setTicketKeys(contextOf(this.#context), keys, 'buffer');
  }

  /**
   * @param {string} name in which `*` stands for part of a label
   * @param {SecureContext | Options} context
   */
  addContext(name, context) {
    if (!name) {
      const message = '"servername" is required parameter for Server.addContext';
      throw codedError(Error, 'ERR_TLS_REQUIRED_SERVER_NAME', message);
    }
    const source = name.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^.]*');
    this.#namedContexts.unshift({
      pattern: new RegExp(`^${source}$`, 'i'),
      context: context instanceof SecureContext ? context : createSecureContext(context),
    });
  }

  /** @type {(name: string, callback: (error: null, context?: SecureContext) => void) => void} */
  #findContext(name, callback) {
    callback(null, this.#namedContexts.find(({ pattern }) => pattern.test(name))?.context);
  }

  /** @param {any} parent */
  #greet(parent) {
    const socket = new TLSSocket(parent, {
      isServer: true,
      server: this,
      secureContext: this.#context,
      requestCert: this.requestCert,
      rejectUnauthorized: this.rejectUnauthorized,
      ALPNProtocols: this.ALPNProtocols,
      ALPNCallback: this.ALPNCallback,
      SNICallback: this.#options.SNICallback ?? this.#findContext,
      pauseOnConnect: this.pauseOnConnect,
      highWaterMark: this.highWaterMark,
    });
    socket.server = this;
    if (this.listenerCount('keylog') > 0)
      socket.on('keylog', (/** @type {Buffer} */ line) => this.emit('keylog', line, socket));

    const report = once((/** @type {Error} */ error) => this.emit('tlsClientError', error, socket));
    const onClose = () =>
      report(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
    const onTimeout = () =>
      socket.destroy(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
    socket.setTimeout(this.#options.handshakeTimeout || HANDSHAKE_TIMEOUT, onTimeout);
    socket.on('error', report).on('close', onClose);
    socket.once('secure', () => {
      if (!this.#admits(socket)) return socket.destroy();
      socket.setTimeout(0, onTimeout);
      socket.off('error', report).off('close', onClose);
      this.emit('secureConnection', socket);
    });
  }

  /** @param {any} socket */
  #admits(socket) {
    if (!this.requestCert) return true;
    const fault = socket.ssl.verifyError();
    socket.authorized = !fault;
    socket.authorizationError = fault?.code ?? null;
    return !fault || !this.rejectUnauthorized;
  }

  /**
   * @param {Error} error
   * @param {string} event
   * @param {any[]} args
   */
  [captureRejectionSymbol](error, event, ...args) {
    super[captureRejectionSymbol](
      error,
      event === 'secureConnection' ? 'connection' : event,
      ...args,
    );
  }
}

module.exports = { Server: legacyClass(Server) };
