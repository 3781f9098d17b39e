'use strict';

const { binaryInput } = require('../crypto/input');
const { withLazy } = require('../util/lazy');
const { crypto: webcrypto } = require('../../web/crypto/web_crypto');
const { codedError, missingFunctions } = require('../../agent/errors');

const MISSING =
  'KeyObject X509Certificate createCipheriv createDecipheriv createDiffieHellman createECDH ' +
  'createPrivateKey createPublicKey createSecretKey createSign createVerify generateKey ' +
  'generateKeyPair generateKeyPairSync generateKeySync getCiphers getCurves hkdf hkdfSync ' +
  'privateDecrypt privateEncrypt publicDecrypt publicEncrypt sign verify';

const hashes = () => require('../crypto/hash');
const keys = () => require('../crypto/keys');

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
  return require('../crypto/digest_binding').equalInFixedTime(left, right);
}

/**
 * @param {string} algorithm
 * @param {unknown} data
 */
function hash(algorithm, data, encoding = 'hex') {
  return hashes().createHash(algorithm).update(data).digest(encoding);
}

module.exports = {
  ...require('../crypto/random'),
  ...missingFunctions('crypto', MISSING.split(' ')),
  getFips: () => 0,
  getRandomValues: webcrypto.getRandomValues,
  hash,
  randomUUID: webcrypto.randomUUID,
  subtle: webcrypto.subtle,
  timingSafeEqual,
  webcrypto,
};

withLazy(module.exports, {
  Hash: () => hashes().Hash,
  Hmac: () => hashes().Hmac,
  createHash: () => hashes().createHash,
  createHmac: () => hashes().createHmac,
  getHashes: () => hashes().getHashes,
  pbkdf2: () => keys().pbkdf2,
  pbkdf2Sync: () => keys().pbkdf2Sync,
  scrypt: () => keys().scrypt,
  scryptSync: () => keys().scryptSync,
});
