'use strict';
// tls.TLSSocket

const { codedError, invalidArgType, missingFunctions } = require('../../agent/errors');
const {
  validateBuffer,
  validateFunction,
  validateInt32,
  validateString,
  validateUint32,
} = require('../../agent/validate');
const { bytesOf } = require('../../web/encoding/bytes');
const { createClientSession, createServerSession } = require('../../web/tls/tls_binding');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { Socket } = require('../net/socket');
const { codes, errnoException } = require('../system_error');
const { legacyClass } = require('../util/legacy_class');
const { once } = require('../util/once');
const { showCertificate, showChain } = require('./certificate');
const { StreamCarrier, TlsHandle } = require('./handle');
const { chooseProtocol, convertALPNProtocols, validateProtocolOptions } = require('./protocols');
const {
  SecureContext,
  contextOf,
  createSecureContext,
  refuseMissing,
} = require('./secure_context');

/** @typedef {import('../net/arguments').Options} Options */

const MISSING_OPTIONS = ['enableTrace', 'pskCallback', 'requestOCSP'];

/** @type {Record<string, string | undefined>} Node's names, where they are not OpenSSL's. */
const SIGNATURE_NAMES = {
  rsaEncryption: 'RSA',
  'RSASSA-PSS': 'RSA-PSS',
  'id-ecPublicKey': 'ECDSA',
  ED25519: 'Ed25519',
  ED448: 'Ed448',
};

/** @param {Uint8Array | undefined} bytes */
const toBuffer = (bytes) => bytes && Buffer.from(bytes.buffer);

/** @param {Options} options @param {import('../../web/tls/tls_binding').Context} context */
function createSession(options, context) {
  const { isServer, requestCert, rejectUnauthorized } = options;
  const session = isServer
    ? createServerSession(context, Boolean(requestCert), Boolean(rejectUnauthorized))
    : createClientSession(context);
  /** @type {Options} */
  const encoded = {};
  convertALPNProtocols(options.ALPNProtocols, encoded);
  if (encoded.ALPNProtocols) session.setProtocols(encoded.ALPNProtocols);
  if (isServer && options.ALPNCallback) session.askForProtocol();
  return session;
}

class TLSSocket extends Socket {
  encrypted = true;
  authorized = false;
  /** @type {string | null} */
  authorizationError = null;
  /** @type {string | false | null} */
  alpnProtocol = null;
  /** @type {string | false | null} */
  servername = null;
  secureConnecting = true;
  _secureEstablished = false;
  /** @type {any} The stream that it runs over, if it was given one. */
  _parent = null;

  #context;
  #session;

  /**
   * @param {any} [parent]
   * @param {Options} [options]
   */
  constructor(parent, options = {}) {
    if (parent && typeof parent.on !== 'function')
      throw invalidArgType('socket', ['net.Socket', 'stream.Duplex'], parent);
    refuseMissing(options, MISSING_OPTIONS);
    validateProtocolOptions(options);
    if (options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
    const context = contextOf(options.secureContext ?? createSecureContext(options));
    const { allowHalfOpen } = parent ?? options;
    super({ ...options, allowHalfOpen, fd: undefined, handle: undefined });
    this._tlsOptions = options;
    this.#context = context;
    this.#session = createSession(options, context);
    if (options.session) this.setSession(options.session);
    this.once('end', () => this._secureEstablished || this.destroy());
    this.on(
      'newListener',
      (/** @type {unknown} */ event) => event === 'keylog' && this.#session.logKeys(),
    );
    if (options.pauseOnConnect) this.readableFlowing = false;
    if (parent) this.#runOver(parent);
    if (!options.isServer) return;
    // As in Node, what a client sends cannot end a program that does not listen for errors.
    this.on('error', (/** @type {Error} */ error) => this.emit('_tlsError', error));
    process.nextTick(() => this._start());
  }

  /** @param {any} parent */
  #runOver(parent) {
    this._parent = parent;
    parent.on('error', (/** @type {Error} */ error) => this.destroy(error));
    parent.on('close', () => this.destroy());
    if (parent.destroyed) {
      process.nextTick(() => this.destroy());
    } else if (!(parent instanceof Socket)) {
      this.#adopt(new StreamCarrier(parent));
    } else if (!parent.pending) {
      this.#adopt(parent._handle);
    } else {
      this.connecting = true;
      parent.once('connect', () => {
        if (this.destroyed) return;
        this.connecting = false;
        this.#adopt(parent._handle);
        this.emit('connect');
      });
    }
  }

  /** @param {any} carrier */
  #adopt(carrier) {
    const parent = this._parent;
    this._own(carrier);
    if (parent instanceof Socket) {
      while (parent.readableLength > 0) this.#session.receive(parent.read());
      if (parent.writableLength > 0) parent.write('', this.ssl.awaitCarrier());
    }
    if (!this._tlsOptions.pauseOnConnect) this.read(0);
  }

  /** @param {any} carrier */
  _own(carrier) {
    const handle = new TlsHandle(carrier, this.#session, this._parent);
    handle.onhello = () => this.#chooseContext(handle);
    handle.onoffer = () => chooseProtocol(this, this.#session);
    handle.onkeys = () => this.#reportKeys();
    handle.onsecure = () => this.#finishHandshake();
    handle.onticket = () =>
      this.listenerCount('session') && this.emit('session', this.getSession());
    handle.onerror = (error) =>
      this.destroy(
        handle.hasUnsentWrite ? errnoException(codes.EPROTO, 'write', error.message) : error,
      );
    super._own(/** @type {any} */ (handle));
  }

  /** Begins the handshake. So does the first write. */
  _start() {
    if (this.connecting) this.once('connect', this._start);
    else this.ssl?.start();
  }

  /** @param {TlsHandle} handle */
  #chooseContext(handle) {
    const { SNICallback, server } = this._tlsOptions;
    const name = this.#session.serverName;
    const answer = once((/** @type {unknown} */ error, /** @type {unknown} */ chosen) => {
      try {
        if (error) throw error;
        handle.chooseContext(chosen ? contextOf(chosen, 'Invalid SNI context') : this.#context);
      } catch (cause) {
        this.destroy(cause);
      }
    });
    if (!name || !SNICallback) return answer();
    this.servername = name;
    SNICallback.call(server ?? this, name, answer);
  }

  #reportKeys() {
    for (const line of this.#session.takeKeyLog().match(/.+\n/g) ?? [])
      this.emit('keylog', Buffer.from(line));
  }

  #finishHandshake() {
    this.alpnProtocol = this.#session.protocol ?? false;
    this.servername = this.#session.serverName ?? false;
    this._secureEstablished = true;
    if (this._tlsOptions.isServer) this.secureConnecting = false;
    this.emit('secure');
  }

  /**
   * @param {Error | null} error
   * @param {(error?: Error | null) => void} callback
   */
  _destroy(error, callback) {
    if (!this._handle) this._parent?.destroy();
    super._destroy(error, callback);
  }

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer)
      throw codedError(
        Error,
        'ERR_TLS_SNI_FROM_SERVER',
        'Cannot issue SNI from a TLS server-side socket',
      );
    if (name) this.#session.setServerName(name);
  }

  /** @param {Buffer | string} ticket */
  setSession(ticket) {
    if (ticket === undefined) return;
    const bytes = typeof ticket === 'string' ? Buffer.from(ticket, 'latin1') : ticket;
    if (!ArrayBuffer.isView(bytes)) {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Session must be a buffer');
    }
    try {
      this.#session.setTicket(bytes);
    } catch {
      // A session that cannot be read only costs a full handshake.
    }
  }

  /** @param {SecureContext | Options} identity for a server's `ALPNCallback` to answer with */
  setKeyCert(identity) {
    const isContext = identity instanceof SecureContext;
    this.#context = contextOf(isContext ? identity : createSecureContext(identity));
  }

  /** @param {number} size */
  setMaxSendFragment(size) {
    validateInt32(size, 'size');
    return this.#session.limitRecords(size);
  }

  disableRenegotiation() {
    this.#session.refuseRenegotiation();
  }

  // What the handshake has settled. A destroyed socket answers with null.

  /** @returns {any} a TlsHandle, or null */
  get ssl() {
    return this._handle;
  }

  /** @template T @param {(session: import('../../web/tls/tls_binding').Session) => T} read */
  #fact(read) {
    return this.destroyed ? null : read(this.#session);
  }

  getPeerCertificate(isDetailed = false) {
    return this.#fact(
      (session) =>
        (isDetailed && showChain(session.peerChain)) || showCertificate(session.peerCertificate),
    );
  }

  getCertificate() {
    return this.#fact(({ certificate }) => showCertificate(certificate));
  }

  getCipher() {
    return this.#fact(({ cipher }) => cipher);
  }

  getProtocol() {
    return this.#fact(({ version }) => version);
  }

  getSession() {
    return this.#fact(({ ticket }) => toBuffer(ticket));
  }

  getTLSTicket() {
    return this.#fact(({ rawTicket }) => toBuffer(rawTicket));
  }

  getEphemeralKeyInfo() {
    return this.#fact(({ ephemeralKey }) => {
      const [algorithm, group, size] = ephemeralKey ?? [];
      if (this._tlsOptions.isServer) return null;
      if (algorithm === 'dhKeyAgreement') return { type: 'DH', name: undefined, size };
      return algorithm ? { type: 'ECDH', name: group || algorithm, size } : {};
    });
  }

  getSharedSigalgs() {
    return this.#fact(({ sharedSignatures: names }) =>
      names.flatMap((name, i) => (i % 2 ? [] : `${SIGNATURE_NAMES[name] ?? name}+${names[i + 1]}`)),
    );
  }

  /**
   * @param {number} length
   * @param {string} label
   * @param {ArrayBufferView} [context]
   */
  exportKeyingMaterial(length, label, context) {
    validateUint32(length, 'length', true);
    validateString(label, 'label');
    if (context !== undefined) validateBuffer(context, 'context');
    if (!this._secureEstablished) {
      const message = 'TLS socket connection must be securely established';
      throw codedError(Error, 'ERR_TLS_INVALID_STATE', message);
    }
    const key = Buffer.alloc(length);
    this.#session.exportKey(key, label, context && bytesOf(context));
    return key;
  }

  isSessionReused() {
    return this.#fact(({ isResumed }) => isResumed);
  }

  getFinished() {
    return this.#fact(({ finished }) => toBuffer(finished));
  }

  getPeerFinished() {
    return this.#fact(({ peerFinished }) => toBuffer(peerFinished));
  }
}

Object.assign(
  TLSSocket.prototype,
  missingFunctions('tls.TLSSocket', [
    'enableTrace',
    'getPeerX509Certificate',
    'getX509Certificate',
    'renegotiate',
  ]),
);

module.exports = { TLSSocket: legacyClass(TLSSocket) };
