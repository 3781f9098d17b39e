'use strict';

const {
  codedError,
  invalidArgType,
  invalidArgValue,
  missingFunctions,
} = require('../../agent/errors');
const { validateArray, validateString } = require('../../agent/validate');
const { checkServerIdentity } = require('../../web/tls/identity');
const {
  ROOTS_EXTRA,
  ROOTS_OF_SYSTEM,
  listRoots,
  replaceRoots,
} = require('../../web/tls/tls_binding');
const { connect } = require('../tls/client');
const { convertALPNProtocols } = require('../tls/protocols');
const { SecureContext, createSecureContext, defaults } = require('../tls/secure_context');
const { Server } = require('../tls/server');
const { forgetSessions } = require('../tls/session_cache');
const { TLSSocket } = require('../tls/socket');

/** gyre bundles no certificates, so the system's stand for those. */
const ROOT_SETS = {
  default: ROOTS_OF_SYSTEM | ROOTS_EXTRA,
  bundled: ROOTS_OF_SYSTEM,
  system: ROOTS_OF_SYSTEM,
  extra: ROOTS_EXTRA,
};

/** @type {Partial<Record<keyof ROOT_SETS, readonly string[]>>} */
const roots = {};

/** @param {keyof ROOT_SETS} type */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(ROOT_SETS, type)) throw invalidArgValue('type', type);
  return (roots[type] ??= Object.freeze(listRoots(ROOT_SETS[type]).map((text) => text.trimEnd())));
}

/** @param {(string | ArrayBufferView)[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const texts = certs.map((cert, i) => {
    if (typeof cert === 'string') return `${cert}\n`;
    if (!ArrayBuffer.isView(cert))
      throw invalidArgType(`certs[${i}]`, ['string', 'ArrayBufferView'], cert);
    return `${require('./buffer').Buffer.from(cert.buffer, cert.byteOffset, cert.byteLength)}\n`;
  });
  if (!replaceRoots(texts.join(''))) {
    const message = 'No valid certificates found in the provided array';
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);
  }
  delete roots.default;
  forgetSessions();
}

function getCiphers() {
  const names = createSecureContext().context.listCiphers();
  return names.map((name) => name.toLowerCase()).sort();
}

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 */
function createServer(options, listener) {
  return new Server(options, listener);
}

module.exports = {
  ...missingFunctions('tls', ['getCertificateCompressionAlgorithms']),
  SecureContext,
  Server,
  TLSSocket,
  checkServerIdentity,
  connect,
  convertALPNProtocols,
  createSecureContext,
  createServer,
  getCACertificates,
  getCiphers,
  setDefaultCACertificates,
  get rootCertificates() {
    return getCACertificates('bundled');
  },
};

for (const name of Object.keys(defaults)) {
  Object.defineProperty(module.exports, name, {
    get: () => Reflect.get(defaults, name),
    set(value) {
      Reflect.set(defaults, name, value);
    },
    enumerable: true,
  });
}
