'use strict';
// Node's options for a key as PEM, DER or JWK.

const { output, textOrBinaryInput } = require('./input');
const { codedError, invalidArgValue, missingApi } = require('../../agent/errors');
const { validateObject } = require('../../agent/validate');
const { describeCipher } = require('../../web/crypto/cipher_binding');
const { keyFromJwk, keyToJwk } = require('../../web/crypto/jwk');
const binding = require('../../web/crypto/key_format_binding');

/**
 * @typedef {import('../../web/crypto/key_binding').Key} Key
 * @typedef {{isPrivate: boolean, format: string, type?: string, cipher?: string, passphrase?: Uint8Array}} Encoding
 */

/** OpenSSL's structure for each type of encoding, and the keys that it can hold. @type {Record<string, {structure: string, half?: string, only?: string}>} */
const TYPES = {
  spki: { structure: 'SubjectPublicKeyInfo', half: 'public' },
  pkcs8: { structure: 'PrivateKeyInfo', half: 'private' },
  pkcs1: { structure: 'type-specific', only: 'RSA' },
  sec1: { structure: 'type-specific', half: 'private', only: 'EC' },
};

/**
 * @param {string} type
 * @param {string} problem
 */
function incompatible(type, problem) {
  return codedError(
    Error,
    'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS',
    `The selected key encoding ${type} ${problem}.`,
  );
}

/**
 * @param {unknown} format
 * @param {string} owner
 */
function checkFormat(format, owner) {
  if (format === 'pem' || format === 'der' || format === 'jwk') return;
  if (typeof format === 'string' && format.startsWith('raw-'))
    throw missingApi(`The key format ${format}`);
  throw invalidArgValue(`${owner}.format`, format);
}

/**
 * @param {Record<string, any>} options
 * @param {string} half `public` or `private`
 * @param {string} keyType OpenSSL's
 * @returns {Encoding}
 */
function readEncoding(options, half, keyType, owner = 'options') {
  validateObject(options, owner);
  const { format, type, cipher, passphrase, encoding } = options;
  const isPrivate = half === 'private';
  const encrypts = isPrivate && (cipher ?? passphrase) !== undefined;
  checkFormat(format, owner);
  if (format === 'jwk' && encrypts) throw incompatible('jwk', 'does not support encryption');
  if (format === 'jwk') return { isPrivate, format };

  if (!Object.hasOwn(TYPES, type) || (TYPES[type].half ?? half) !== half)
    throw invalidArgValue(`${owner}.type`, type);
  const { only = keyType } = TYPES[type];
  if (only !== keyType) throw incompatible(type, `can only be used for ${only} keys`);
  if (!encrypts) return { isPrivate, format, type };

  if (typeof cipher !== 'string') throw invalidArgValue(`${owner}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') throw incompatible(type, 'does not support encryption');
  if (passphrase === undefined) throw invalidArgValue(`${owner}.passphrase`, passphrase);
  if (!describeCipher(cipher))
    throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  return {
    isPrivate,
    format,
    type,
    cipher,
    passphrase: textOrBinaryInput(passphrase, 'passphrase', encoding),
  };
}

/**
 * @param {Key} key
 * @param {Encoding} encoding
 */
function writeKey(key, { isPrivate, format, type, cipher, passphrase }) {
  if (!type) return keyToJwk(key, isPrivate);
  const asPem = format === 'pem';
  const bytes = binding.writeKey(key, isPrivate, asPem, TYPES[type].structure, cipher, passphrase);
  return output(bytes, asPem && 'utf8');
}

/**
 * What to try, in order. A private key also serves as a public one.
 * @param {Record<string, any>} options
 * @param {boolean} isPrivate
 */
function readersFor({ format = 'pem', type }, isPrivate) {
  if (format === 'pem') {
    return [
      ...(isPrivate ? [] : [binding.readPublicPem, binding.readCertificatePem]),
      binding.readPrivatePem,
    ];
  }
  if (!Object.hasOwn(TYPES, type) || (isPrivate && type === 'spki'))
    throw invalidArgValue('options.type', type);
  if (type === 'spki') return [binding.readPublicDer];
  if (type === 'pkcs8') return [binding.readPrivateDer, binding.readEncryptedDer];
  return [
    ...(type === 'pkcs1' && !isPrivate ? [binding.readPublicRsaDer] : []),
    binding.readPrivateDer,
  ];
}

/**
 * @param {Record<string, any>} options with the `key` itself
 * @param {boolean} isPrivate
 * @returns {Key}
 */
function readKey(options, isPrivate) {
  const { key, format = 'pem', passphrase, encoding } = options;
  checkFormat(format, 'options');
  if (format === 'jwk') {
    validateObject(key, 'key.key');
    return keyFromJwk(key, isPrivate);
  }
  const bytes = textOrBinaryInput(key, 'key', encoding);
  const secret =
    passphrase === undefined ? undefined : textOrBinaryInput(passphrase, 'passphrase', encoding);
  let failure;
  for (const read of readersFor(options, isPrivate)) {
    try {
      return read(bytes, secret);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

module.exports = { readEncoding, readKey, writeKey };
