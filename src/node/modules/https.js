'use strict';

const { Agent: HttpAgent } = require('../http/agent');
const { ClientRequest, parseArguments } = require('../http/client_request');
const { httpServerOn } = require('../http/server');
const { Server: TlsServer } = require('../tls/server');
const { legacyClass } = require('../util/legacy_class');

/** @typedef {import('../net/arguments').Options} Options */

/** A connection is only reused for a request that would have made it in the same way. */
const TLS_OPTIONS = [
  ...['ca', 'cert', 'clientCertEngine', 'ciphers', 'key', 'pfx', 'rejectUnauthorized'],
  ...['servername', 'minVersion', 'maxVersion', 'secureProtocol', 'crl', 'honorCipherOrder'],
  ...['ecdhCurve', 'dhparam', 'secureOptions', 'sessionIdContext', 'sigalgs'],
  ...['secureContext', 'checkServerIdentity', 'allowPartialTrustChain'],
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
  if (value.pem ?? value.buf) return keyOf(value.pem ?? value.buf);
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return `#${identities.get(value)}`;
}

class Agent extends HttpAgent {
  /** @param {Options} [options] */
  constructor(options) {
    super({ defaultPort: 443, protocol: 'https:', ...options });
  }

  /** @param {Options} options */
  getName(options = {}) {
    return [super.getName(options), ...TLS_OPTIONS.map((name) => keyOf(options[name]))].join(':');
  }

  /** @param {any[]} args */
  createConnection(...args) {
    return require('./tls').connect(...args.filter((each) => typeof each !== 'function'));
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
