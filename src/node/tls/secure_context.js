'use strict';
// tls.createSecureContext(): from its options to OpenSSL's settings.

const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const {
  validateBuffer,
  validateInt32,
  validateInteger,
  validateObject,
  validateString,
} = require('../../agent/validate');
const { PARTIAL_CHAIN, createContext } = require('../../web/tls/tls_binding');

/**
 * @typedef {import('../net/arguments').Options} Options
 * @typedef {import('../../web/tls/tls_binding').Context} Context
 */

const TICKET_KEYS_SIZE = 48;
const TICKET_NAME_SIZE = 16;
const OPENSSL_TICKET_KEYS_SIZE = 80;
const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];

/** Scripts change these through the `tls` module. */
const defaults = {
  DEFAULT_CIPHERS: [
    'TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256',
    'ECDHE-RSA-AES128-GCM-SHA256:ECDHE-ECDSA-AES128-GCM-SHA256',
    'ECDHE-RSA-AES256-GCM-SHA384:ECDHE-ECDSA-AES256-GCM-SHA384',
    'HIGH:!aNULL:!eNULL:!EXPORT:!DES:!RC4:!MD5:!PSK:!SRP:!CAMELLIA',
  ].join(':'),
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: 'TLSv1.2',
  DEFAULT_MAX_VERSION: 'TLSv1.3',
};

/**
 * @param {Options} options
 * @param {string[]} names of those that gyre lacks
 */
function refuseMissing(options, names) {
  for (const name of names) if (options[name]) throw missingApi(`tls's ${name} option`);
}

/** @param {any} value one, a list, or nothing */
const listOf = (value) => (value ? [value].flat() : []);

/** @param {string} name @param {any} value */
function toData(name, value) {
  if (typeof value === 'string') return value;
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw invalidArgType(`options.${name}`, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** @param {Options} options @param {string} name */
function optionalString(options, name) {
  const value = options[name] ?? undefined;
  if (value !== undefined) validateString(value, `options.${name}`);
  return value;
}

/**
 * The lowest and the highest.
 * @param {Options} options
 * @returns {string[]}
 */
function versionsOf({ secureProtocol, minVersion, maxVersion }) {
  const { DEFAULT_MIN_VERSION, DEFAULT_MAX_VERSION } = defaults;
  if (!secureProtocol)
    return [minVersion ?? DEFAULT_MIN_VERSION, maxVersion ?? DEFAULT_MAX_VERSION];
  if (minVersion ?? maxVersion) {
    const message = `TLS protocol version "${minVersion ?? maxVersion}" conflicts with secureProtocol "${secureProtocol}"`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const name = /^(.+?)(_client|_server)?_method$/.exec(secureProtocol)?.[1].replace('_', '.');
  if (name === 'TLS') return ['TLSv1', 'TLSv1.3'];
  if (name === 'SSLv23') return [DEFAULT_MIN_VERSION, 'TLSv1.2'];
  if (name && name !== 'TLSv1.3' && VERSIONS.includes(name)) return [name, name];
  const isOutdated = name === 'SSLv2' || name === 'SSLv3';
  const message = isOutdated ? `${name} methods disabled` : `Unknown method: ${secureProtocol}`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

/** @param {Context} context @param {Options} options */
function setVersionsAndCiphers(context, options) {
  const [lowest, highest] = versionsOf(options);
  for (const [version, end] of [
    [lowest, 'minimum'],
    [highest, 'maximum'],
  ]) {
    if (VERSIONS.includes(version)) continue;
    const message = `${JSON.stringify(version)} is not a valid ${end} TLS protocol version`;
    throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
  }
  // OpenSSL keeps the suites of TLS 1.3 apart from the older ones.
  const names = (optionalString(options, 'ciphers') || defaults.DEFAULT_CIPHERS).split(':');
  const suites = names.filter((/** @type {string} */ name) => /^!?TLS_/.test(name));
  const older = names.filter((/** @type {string} */ name) => name && !suites.includes(name));
  if (suites.length + older.length === 0) throw invalidArgValue('options.ciphers', options.ciphers);
  if (suites.length > 0) context.configure('Ciphersuites', suites.join(':'));
  if (older.length > 0) context.configure('CipherString', older.join(':'));
  context.configure('MinProtocol', older.length > 0 ? lowest : 'TLSv1.3');
  context.configure('MaxProtocol', highest);
}

/** @param {Context} context @param {Options} options */
function loadFiles(context, options) {
  const passphrase = optionalString(options, 'passphrase');
  for (const ca of listOf(options.ca)) context.addCACert(toData('ca', ca));
  for (const cert of listOf(options.cert)) context.setCert(toData('cert', cert));
  if (options.key && !Array.isArray(options.key)) toData('key', options.key); // only a list has objects
  for (const key of listOf(options.key))
    context.setKey(toData('key', key?.pem ?? key), key?.passphrase ?? passphrase);
  for (const crl of listOf(options.crl)) context.addCRL(toData('crl', crl));
  for (const pfx of listOf(options.pfx))
    context.loadPKCS12(toData('pfx', pfx?.buf ?? pfx), pfx?.passphrase ?? passphrase);
}

/**
 * @param {Context} context
 * @param {unknown} parameters as in Node, they are passed over if they cannot be read
 */
function setDhGroup(context, parameters) {
  const bits = context.setDhGroup(toData('dhparam', parameters));
  if (bits === 0 || bits >= 2048) return;
  if (bits < 1024)
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'DH parameter is less than 1024 bits');
  require('../modules/process').emitWarning(
    'DH parameter is less than 2048 bits',
    'SecurityWarning',
  );
}

/**
 * Node's keys are shorter than OpenSSL's, so a hash stretches them.
 * @param {Context} context
 * @param {any} keys
 * @returns {Uint8Array} a copy of them
 */
function setTicketKeys(context, keys, name = 'options.ticketKeys') {
  validateBuffer(keys, name);
  if (keys.byteLength !== TICKET_KEYS_SIZE) {
    throw invalidArgValue(name, keys.byteLength, `must be exactly ${TICKET_KEYS_SIZE} bytes`);
  }
  const bytes = new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength).slice();
  const stretched = new Uint8Array(require('../../web/crypto/digests').hash('sha512', bytes));
  context.writeTicketKeys(Uint8Array.of(...bytes.subarray(0, TICKET_NAME_SIZE), ...stretched));
  return bytes;
}

/**
 * Made from the keys that OpenSSL has drawn. The program's own random numbers may be seeded.
 * @param {Context} context
 */
function randomTicketKeys(context) {
  const keys = new Uint8Array(OPENSSL_TICKET_KEYS_SIZE);
  context.readTicketKeys(keys);
  return keys.subarray(0, TICKET_KEYS_SIZE);
}

/** @param {Context} context @param {Options} options */
function applySettings(context, options) {
  const curves = optionalString(options, 'ecdhCurve') ?? defaults.DEFAULT_ECDH_CURVE;
  const signatures = optionalString(options, 'sigalgs');
  const id = optionalString(options, 'sessionIdContext');
  if (signatures === '') throw invalidArgValue('options.sigalgs', signatures);
  if (options.secureOptions) validateInteger(options.secureOptions, 'secureOptions', 0);
  if (curves && curves !== 'auto') context.configure('Groups', curves);
  if (signatures !== undefined) context.configure('SignatureAlgorithms', signatures);
  if (id) context.setSessionIdContext(id);
  if (options.honorCipherOrder) context.configure('Options', 'ServerPreference');
  if (options.secureOptions) context.setOptions(options.secureOptions);
  if (options.allowPartialTrustChain) context.setVerifyFlags(PARTIAL_CHAIN);
  if ((options.sessionTimeout ?? undefined) === undefined) return;
  validateInt32(options.sessionTimeout, 'options.sessionTimeout', 0);
  context.setSessionTimeout(options.sessionTimeout);
}

/** @type {WeakSet<Context>} Older packages answer an `SNICallback` with one of these. */
const contexts = new WeakSet();

class SecureContext {
  /** @param {Options} options */
  constructor(options = {}) {
    refuseMissing(options, ['clientCertEngine', 'privateKeyEngine']);
    this.context = createContext(!options.ca);
    contexts.add(this.context);
    setVersionsAndCiphers(this.context, options);
    loadFiles(this.context, options);
    applySettings(this.context, options);
    if (options.dhparam && options.dhparam !== 'auto') setDhGroup(this.context, options.dhparam);
    if (options.ticketKeys) setTicketKeys(this.context, options.ticketKeys);
  }
}

/** @param {Options | null} [options] */
function createSecureContext(options) {
  validateObject(options || {}, 'options');
  return new SecureContext(options || {});
}

/**
 * @param {any} value
 * @returns {Context}
 */
function contextOf(value, complaint = 'context must be a SecureContext') {
  if (value instanceof SecureContext) return value.context;
  if (contexts.has(value)) return value;
  throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', complaint);
}

module.exports = {
  SecureContext,
  contextOf,
  createSecureContext,
  defaults,
  randomTicketKeys,
  refuseMissing,
  setTicketKeys,
};
