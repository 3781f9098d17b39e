'use strict';
// Making key objects: from what a program has, or anew.

const { textOrBinaryInput } = require('./input');
const { readEncoding, readKey, writeKey } = require('./key_formats');
const { KeyObject, createKeyObject, materialOf } = require('./key_object');
const { bindCallback } = require('../async/async_binding');
const { fillRandom } = require('../../agent/agent_binding');
const { codedError, invalidArgValue, missingApi } = require('../../agent/errors');
const types = require('../../agent/inspect/types');
const validate = require('../../agent/validate');
const { startHash } = require('../../web/crypto/digest_binding');
const binding = require('../../web/crypto/key_binding');
const { afterGenerateKey } = require('../../web/crypto/work_binding');

/**
 * @typedef {import('../../web/crypto/key_binding').Key} Key
 * @typedef {import('../../web/crypto/key_binding').Settings} Settings
 * @typedef {Record<string, any>} Options
 */

/** @param {unknown} value */
const isKey = (value) => types.isKeyObject(value) || types.isCryptoKey(value);

/**
 * A key in any form that Node takes: an object, its encoding, or either as the `key` of options.
 * @param {any} given
 * @param {string[]} allowed the types of key object that will do
 * @returns {Key}
 */
function keyInput(given, allowed) {
  const isBare =
    Object(given) !== given ||
    isKey(given) ||
    ArrayBuffer.isView(given) ||
    types.isAnyArrayBuffer(given);
  const options = isBare ? { key: given } : given;
  return isKey(options.key)
    ? materialOf(options.key, allowed)
    : readKey(options, !allowed.includes('public'));
}

/** @param {any} key */
function createPublicKey(key) {
  if (isKey(key)) materialOf(key, ['private']);
  return createKeyObject('public', keyInput(key, ['private', 'public']));
}

/** @param {Options} options */
function rsaSettings({ modulusLength, publicExponent = 0x10001 }) {
  validate.validateUint32(modulusLength, 'options.modulusLength');
  validate.validateUint32(publicExponent, 'options.publicExponent');
  return ['rsa_keygen_bits', modulusLength, 'rsa_keygen_pubexp', publicExponent];
}

/** @param {Options} options */
function pssSettings(options) {
  const { hashAlgorithm, mgf1HashAlgorithm = hashAlgorithm } = options;
  const settings = rsaSettings(options);
  let { saltLength } = options;
  if (hashAlgorithm !== undefined) {
    saltLength ??= startHash(hashAlgorithm).finish().length;
    settings.push('rsa_pss_keygen_md', hashAlgorithm);
  }
  if (mgf1HashAlgorithm !== undefined) settings.push('rsa_pss_keygen_mgf1_md', mgf1HashAlgorithm);
  if (saltLength === undefined) return settings;
  validate.validateInt32(saltLength, 'options.saltLength', 0);
  return [...settings, 'rsa_pss_keygen_saltlen', saltLength];
}

/** @param {Options} options */
function ecSettings({ namedCurve, paramEncoding = 'named' }) {
  validate.validateString(namedCurve, 'options.namedCurve');
  validate.validateOneOf(paramEncoding, 'options.paramEncoding', ['named', 'explicit']);
  if (!/^[PKB]-\d{3}$/.test(namedCurve) && !binding.curveNames().includes(namedCurve)) {
    throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  }
  return [
    'ec_paramgen_curve',
    namedCurve,
    'ec_param_enc',
    paramEncoding === 'named' ? 'named_curve' : paramEncoding,
  ];
}

/** @type {Record<string, (options: Options) => Settings>} */
const PAIR_SETTINGS = {
  rsa: rsaSettings,
  'rsa-pss': pssSettings,
  ec: ecSettings,
  ed25519: () => [],
  ed448: () => [],
  x25519: () => [],
  x448: () => [],
};

/**
 * @param {string} type
 * @param {Options} options
 */
function planPair(type, options = {}) {
  validate.validateString(type, 'type');
  validate.validateObject(options, 'options');
  if (/^(dsa$|dh$|ml-|slh-)/.test(type)) throw missingApi(`Generating a key of the type ${type}`);
  if (!Object.hasOwn(PAIR_SETTINGS, type))
    throw invalidArgValue('type', type, 'must be a supported key type');
  const name = type.toUpperCase();
  const [publicHalf, privateHalf] = ['public', 'private'].map((half) => {
    const option = `${half}KeyEncoding`;
    const encoding =
      options[option] && readEncoding(options[option], half, name, `options.${option}`);
    return (/** @type {Key} */ key) =>
      encoding ? writeKey(key, encoding) : createKeyObject(half, key);
  });
  return {
    name,
    settings: PAIR_SETTINGS[type](options),
    finish: (/** @type {Key} */ key) => ({
      publicKey: publicHalf(key),
      privateKey: privateHalf(key),
    }),
  };
}

/** @type {(type: string, options?: Options) => object} */
function generateKeyPairSync(type, options) {
  const { name, settings, finish } = planPair(type, options);
  return finish(binding.generateKey(name, settings));
}

/** @type {(type: string, options: any, callback?: any) => void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validate.validateFunction(callback, 'callback');
  const { name, settings, finish } = planPair(type, options);
  callback = bindCallback(callback, 'KEYPAIRGENREQUEST');
  binding.generateKey(name, settings, (refusal, key) => {
    if (!key) return callback(refusal);
    let pair;
    try {
      pair = finish(key);
    } catch (error) {
      return callback(error);
    }
    return callback(null, pair.publicKey, pair.privateKey);
  });
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  /** @type {(type: string, options?: Options) => Promise<object>} */
  value: (type, options) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, publicKey: unknown, privateKey: unknown) => void} */
      const settle = (error, publicKey, privateKey) =>
        error ? reject(error) : resolve({ publicKey, privateKey });
      generateKeyPair(type, options, settle);
    }),
});

/** @type {(type: string, options: Options) => KeyObject} */
function generateKeySync(type, options) {
  validate.validateString(type, 'type');
  validate.validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') validate.validateInt32(length, 'options.length', 8);
  else if (type === 'aes') validate.validateOneOf(length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  const bytes = new Uint8Array(length >> 3);
  fillRandom(bytes);
  return createKeyObject('secret', bytes);
}

/** @type {(type: string, options: Options, callback: Function) => void} */
function generateKey(type, options, callback) {
  validate.validateFunction(callback, 'callback');
  const key = generateKeySync(type, options);
  afterGenerateKey(bindCallback(() => callback(null, key), 'KEYGENREQUEST'));
}

module.exports = {
  KeyObject,
  createPrivateKey: (/** @type {unknown} */ key) =>
    createKeyObject('private', keyInput(key, ['private'])),
  createPublicKey,
  /** @type {(key: unknown, encoding?: string) => KeyObject} */
  createSecretKey: (key, encoding) =>
    createKeyObject('secret', new Uint8Array(textOrBinaryInput(key, 'key', encoding))),
  generateKey,
  generateKeyPair,
  generateKeyPairSync,
  generateKeySync,
  getCurves: () => binding.curveNames().sort(),
  keyInput,
};
