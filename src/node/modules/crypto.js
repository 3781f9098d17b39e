'use strict';

const { binaryInput } = require('../crypto/input');
const { withLazy } = require('../util/lazy');
const { crypto: webcrypto } = require('../../web/crypto/web_crypto');
const { codedError, invalidArgValue, missingFunctions } = require('../../agent/errors');
const { validateBoolean, validateObject, validateString } = require('../../agent/validate');
const random = require('../crypto/random');

const MISSING = `Certificate DiffieHellman DiffieHellmanGroup ECDH X509Certificate argon2 argon2Sync
  checkPrime checkPrimeSync createDiffieHellman createDiffieHellmanGroup createECDH createMac
  decapsulate diffieHellman encapsulate generatePrime generatePrimeSync getCipherInfo
  getDiffieHellman getMacs parsePKCS12 privateDecrypt privateEncrypt publicDecrypt publicEncrypt
  randomUUIDv7 secureHeapUsed setEngine setFips`;

/** What each part exports. It is loaded when one of them is first read. @type {[() => any, string][]} */
const PARTS = [
  [() => require('../crypto/hash'), 'Hash Hmac createHash createHmac getHashes'],
  [() => require('../crypto/derive'), 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync'],
  [
    () => require('../crypto/cipher'),
    'Cipheriv Decipheriv createCipheriv createDecipheriv getCiphers',
  ],
  [() => require('../crypto/signature'), 'Sign Verify createSign createVerify sign verify'],
  [
    () => require('../crypto/keys'),
    'KeyObject createPrivateKey createPublicKey createSecretKey generateKey generateKeyPair ' +
      'generateKeyPairSync generateKeySync getCurves',
  ],
];

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function timingSafeEqual(a, b) {
  const [left, right] = [binaryInput(a, 'buf1'), binaryInput(b, 'buf2')];
  if (left.length !== right.length) {
    const message = 'Input buffers must have the same byte length';
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  }
  return require('../../web/crypto/digest_binding').equalInFixedTime(left, right);
}

/**
 * @param {string} algorithm
 * @param {unknown} data
 * @param {string | {outputEncoding?: string, outputLength?: number}} given
 */
function hash(algorithm, data, given = {}) {
  const options = typeof given === 'string' ? { outputEncoding: given } : given;
  validateObject(options, 'options');
  const { outputEncoding = 'hex' } = options;
  validateString(outputEncoding, 'outputEncoding');
  if (outputEncoding !== 'buffer' && !require('./buffer').Buffer.isEncoding(outputEncoding))
    throw invalidArgValue('outputEncoding', outputEncoding);
  return require('../crypto/hash')
    .createHash(algorithm, options)
    .update(data)
    .digest(outputEncoding);
}

/**
 * gyre keeps no random bytes in stock, so it always does what the option asks.
 * @param {{disableEntropyCache?: boolean}} [options]
 */
function randomUUID(options = {}) {
  validateObject(options, 'options');
  validateBoolean(options.disableEntropyCache ?? false, 'options.disableEntropyCache');
  return webcrypto.randomUUID();
}

module.exports = {
  ...random,
  ...missingFunctions('crypto', MISSING.split(/\s+/)),
  constants: require('../crypto/constants'),
  getFips: () => 0,
  getRandomValues: webcrypto.getRandomValues,
  hash,
  randomUUID,
  subtle: webcrypto.subtle,
  timingSafeEqual,
  webcrypto,
};

// Deprecated, and still called by packages.
for (const name of ['prng', 'pseudoRandomBytes', 'rng']) {
  const alias = { value: random.randomBytes, configurable: true, writable: true };
  Object.defineProperty(module.exports, name, alias);
}

const CERTIFICATE_FUNCTIONS = ['exportChallenge', 'exportPublicKey', 'verifySpkac'];
const { Certificate, ECDH } = /** @type {any} */ (module.exports);
Object.assign(Certificate, missingFunctions('crypto.Certificate', CERTIFICATE_FUNCTIONS));
Object.assign(ECDH, missingFunctions('crypto.ECDH', ['convertKey']));

for (const [load, names] of PARTS) {
  for (const name of names.split(' ')) withLazy(module.exports, { [name]: () => load()[name] });
}
