'use strict';

const { Agent: HttpAgent } = require('../http/agent');
const { ClientRequest, parseArguments } = require('../http/client_request');
const { httpServerOn } = require('../http/server');
const { Server: TlsServer } = require('../tls/server');
const { shareSessions } = require('../tls/session_cache');
const { legacyClass } = require('../util/legacy_class');

/** @typedef {import('../net/arguments').Options} Options */

/** A connection is only reused for a request that would have made it in the same way. */
const TLS_OPTIONS = [
  ...['ca', 'cert', 'clientCertEngine', 'ciphers', 'key', 'pfx', 'rejectUnauthorized'],
  ...['servername', 'minVersion', 'maxVersion', 'secureProtocol', 'crl', 'honorCipherOrder'],
  ...['ecdhCurve', 'dhparam', 'secureOptions', 'sessionIdContext', 'sigalgs'],
  ...['privateKeyIdentifier', 'privateKeyEngine'],
];
/** These too, but Node's names have no place for them. */
const RARE_OPTIONS = [
  'secureContext',
  'checkServerIdentity',
  'allowPartialTrustChain',
  'passphrase',
  'minDHSize',
];

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let lastIdentity = 0;

/**
 * @param {any} value of an option
 * @returns {string}
 */
function keyOf(value) {
  if (Array.isArray(value)) return value.map(keyOf).join();
  if (Object(value) !== value) return `${value ?? ''}`;
  if (ArrayBuffer.isView(value))
    return require('./buffer')
      .Buffer.from(value.buffer, value.byteOffset, value.byteLength)
      .toString('latin1');
  if (value.pem ?? value.buf) return keyOf([value.pem ?? value.buf, value.passphrase]);
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return `#${identities.get(value)}`;
}

/** @param {Options} options */
function nameOf(options) {
  /** @type {Options} */
  const shown = {
    ...options,
    servername: options.servername === options.host ? '' : options.servername,
  };
  const rare = RARE_OPTIONS.filter((name) => options[name] !== undefined);
  return [
    HttpAgent.prototype.getName(options),
    ...TLS_OPTIONS.map((name) => keyOf(shown[name])),
    ...rare.map((name) => `${name}=${keyOf(options[name])}`),
  ].join(':');
}

class Agent extends HttpAgent {
  /** @param {Options} [options] */
  constructor(options) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
    this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
  }

  /** @param {Options} options */
  getName(options = {}) {
    return nameOf(options);
  }

  /** @param {any[]} args options, perhaps after a port and a host */
  createConnection(...args) {
    const [port, host] = args;
    const options = { ...args.find((each) => typeof each === 'object' && each) };
    if (typeof port === 'number') options.port = port;
    if (typeof host === 'string') options.host = host;
    const socket = require('./tls').connect(options);
    if (this?.listenerCount?.('keylog') > 0)
      socket.on('keylog', (/** @type {Buffer} */ line) => this.emit('keylog', line, socket));
    // A program's own check may need the whole chain, which a resumed session lacks.
    const mayResume = !options.session && !options.checkServerIdentity && !options.socket;
    if (mayResume && this?.maxCachedSessions > 0) shareSessions(socket, this, nameOf(options));
    return socket;
  }
}

class Server extends httpServerOn(TlsServer, 'secureConnection', { ALPNProtocols: ['http/1.1'] }) {
  /**
   * @param {any} [options]
   * @param {Function} [listener]
   */
  constructor(options, listener) {
    super(options?.ALPNCallback ? { ALPNProtocols: undefined, ...options } : options, listener);
    this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
      if (!this.emit('clientError', error, socket)) socket.destroy(error);
    });
  }
}

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 */
function createServer(options, listener) {
  return new Server(options, listener);
}

/** @param {any[]} args */
function request(...args) {
  const [options, callback] = parseArguments(args);
  return new ClientRequest({ ...options, _defaultAgent: module.exports.globalAgent }, callback);
}

/** @param {any[]} args */
function get(...args) {
  return request(...args).end();
}

module.exports = {
  Agent: legacyClass(Agent),
  Server: legacyClass(Server),
  createServer,
  get,
  request,
  globalAgent: new Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000 }),
};
