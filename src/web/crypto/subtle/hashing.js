'use strict';
// HMAC, PBKDF2 and HKDF.

const { exportSecret, generateSecret, readSecret } = require('./secret_keys');
const {
  dataError,
  digestName,
  hashOf,
  notSupported,
  operationError,
  quickJob,
  requiredBytes,
  requiredInteger,
} = require('./support');
const { pbkdf2 } = require('../derive_binding');
const { equalInFixedTime } = require('../digest_binding');
const { hkdf, hmac } = require('../digests');
const { afterSubtle } = require('../work_binding');
const { webHost } = require('../../../agent/agent_binding');

/** @typedef {import('./support').Algorithm} Algorithm */

/** @param {import('./support').Parameters} parameters */
function hmacLength(parameters) {
  const blockBits = /384|512/.test(hashOf(parameters).name) ? 1024 : 512;
  const length =
    parameters.length === undefined ? blockBits : requiredInteger(parameters, 'length');
  if (length === 0) throw operationError('The length of a key cannot be 0');
  if (length % 8) throw notSupported('A key of part of a byte is not supported in gyre');
  return length;
}

/** @type {(key: import('./support').KeyRecord, data: Uint8Array) => Uint8Array} */
const macOf = ({ algorithm, material }, data) => hmac(digestName(algorithm.hash), material, data);

/** @type {Algorithm} */
const HMAC = {
  name: 'HMAC',
  usages: { secret: ['sign', 'verify'] },
  importKey(format, data, parameters) {
    const hash = hashOf(parameters);
    const material = readSecret(format, data);
    const length = material.length * 8;
    if (length === 0) throw dataError('Zero-length key is not supported');
    if (parameters.length !== undefined && hmacLength(parameters) !== length) {
      throw dataError('Invalid key length');
    }
    return { type: 'secret', algorithm: { name: 'HMAC', length, hash }, material };
  },
  exportKey: exportSecret,
  jwkNames: ({ hash }) => [hash.name.replace('SHA-', 'HS')],
  generateKey: (parameters) =>
    generateSecret({ name: 'HMAC', length: hmacLength(parameters), hash: hashOf(parameters) }),
  keyLength: hmacLength,
  sign: (_, key, data) => quickJob(() => macOf(key, data)),
  verify: (_, key, data, signature) =>
    quickJob(() => equalInFixedTime(macOf(key, data), signature)),
};

/**
 * @param {string} name
 * @param {Algorithm['deriveBits']} deriveBits
 * @returns {Algorithm}
 */
function derivation(name, deriveBits) {
  return {
    name,
    usages: { secret: ['deriveKey', 'deriveBits'] },
    importKey(format, data) {
      if (format !== 'raw')
        throw notSupported(`Unable to import ${name} key using ${format} format`);
      return { type: 'secret', algorithm: { name }, material: readSecret(format, data) };
    },
    keyLength: () => null,
    deriveBits,
  };
}

/**
 * The answer for a length in bits that takes no work.
 * @param {number | null} length
 * @returns {import('./support').Job | undefined}
 */
function shortcutFor(length) {
  if (length === null) return (done) => done(operationError('length cannot be null'));
  if (length % 8) return (done) => done(operationError('length must be a multiple of 8'));
  return length === 0 ? (done) => done(null, new Uint8Array(0)) : undefined;
}

const PBKDF2 = derivation('PBKDF2', (parameters, { material }, length) => {
  const digest = digestName(hashOf(parameters));
  const iterations = requiredInteger(parameters, 'iterations');
  const salt = requiredBytes(parameters, 'salt');
  if (iterations === 0) throw operationError('iterations cannot be zero');
  const shortcut = shortcutFor(length);
  // Chromium looks at the length on the thread that does the work.
  if (shortcut)
    return webHost.poolsQuickCrypto ? shortcut : (done) => afterSubtle(() => shortcut(done));
  return (done) => pbkdf2(material, salt, Number(length) / 8, iterations, digest, done);
});

const HKDF = derivation('HKDF', (parameters, { material }, length) => {
  const digest = digestName(hashOf(parameters));
  const [info, salt] = [requiredBytes(parameters, 'info'), requiredBytes(parameters, 'salt')];
  return (
    shortcutFor(length) ?? quickJob(() => hkdf(digest, material, salt, info, Number(length) / 8))
  );
});

module.exports = [HMAC, PBKDF2, HKDF];
