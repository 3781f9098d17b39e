'use strict';
// Public and private keys as JSON Web Keys (RFC 7517, 7518 and 8037).

const { keyFromParts } = require('./key_binding');
const { codedError } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const { decode, encode } = require('../encoding/bytes_binding');

/**
 * @typedef {import('./key_binding').Key} Key
 * @typedef {Record<string, any>} Jwk
 */

/** Each of these has OpenSSL's names for JWK's. */
const RSA_PUBLIC = { n: 'n', e: 'e' };
const RSA_PRIVATE = {
  ...RSA_PUBLIC,
  d: 'd',
  p: 'rsa-factor1',
  q: 'rsa-factor2',
  dp: 'rsa-exponent1',
  dq: 'rsa-exponent2',
  qi: 'rsa-coefficient1',
};
const CURVES = new Map([
  ['P-256', 'prime256v1'],
  ['P-384', 'secp384r1'],
  ['P-521', 'secp521r1'],
  ['secp256k1', 'secp256k1'],
]);
const RAW_CURVES = ['Ed25519', 'Ed448', 'X25519', 'X448'];

/** @param {Uint8Array} bytes */
const toBase64Url = (bytes) => decode(bytes, 'base64url');
/** @param {string} text */
const fromBase64Url = (text) => new Uint8Array(encode(text, 'base64url'));

/**
 * JWK's name for the curve of a key, if it has one.
 * @param {Key} key
 */
function curveOf(key) {
  if (key.type !== 'EC') return RAW_CURVES.find((curve) => curve.toUpperCase() === key.type);
  return [...CURVES.keys()].find((curve) => CURVES.get(curve) === key.text('group'));
}

/**
 * @param {Key} key
 * @param {boolean} isPrivate
 * @returns {Jwk}
 */
function keyToJwk(key, isPrivate) {
  /** @type {(name: string, size?: number) => string} */
  const integer = (name, size = 0) => {
    const bytes = key.integer(name) ?? [];
    const padded = new Uint8Array(Math.max(size, bytes.length));
    padded.set(bytes, padded.length - bytes.length);
    return toBase64Url(padded);
  };
  if (key.type === 'RSA') {
    const parts = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
    return {
      kty: 'RSA',
      ...Object.fromEntries(parts.map(([field, name]) => [field, integer(name)])),
    };
  }
  const crv = curveOf(key);
  if (key.type === 'EC') {
    if (!crv) {
      const message = `Unsupported JWK EC curve: ${key.text('group')}.`;
      throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', message);
    }
    const size = Math.ceil(key.bits / 8);
    const [x, y] = [integer('qx', size), integer('qy', size)];
    return { kty: 'EC', x, y, crv, ...(isPrivate && { d: integer('priv', size) }) };
  }
  if (!crv)
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  const raw = (/** @type {string} */ name) =>
    toBase64Url(/** @type {Uint8Array} */ (key.bytes(name)));
  return { kty: 'OKP', crv, x: raw('pub'), ...(isPrivate && { d: raw('priv') }) };
}

/**
 * @param {Jwk} jwk
 * @param {boolean} isPrivate
 * @returns {[string, string[]] | undefined} OpenSSL's type and parts
 */
function partsOf(jwk, isPrivate) {
  const hex = (/** @type {string} */ field) => {
    validateString(jwk[field], `key.${field}`);
    return decode(fromBase64Url(jwk[field]), 'hex');
  };
  if (jwk.kty === 'RSA') {
    const parts = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
    return ['RSA', parts.flatMap(([field, name]) => [`hex${name}`, hex(field)])];
  }
  const secret = isPrivate ? ['hexpriv', hex('d')] : [];
  const group = CURVES.get(jwk.crv);
  if (jwk.kty === 'EC' && group) {
    return ['EC', ['group', group, 'hexpub', `04${hex('x')}${hex('y')}`, ...secret]];
  }
  if (jwk.kty !== 'OKP' || !RAW_CURVES.includes(jwk.crv)) return undefined;
  return [jwk.crv, isPrivate ? secret : ['hexpub', hex('x')]];
}

/**
 * @param {Jwk} jwk
 * @param {boolean} isPrivate
 */
function keyFromJwk(jwk, isPrivate) {
  try {
    const parts = partsOf(jwk, isPrivate);
    if (parts) return keyFromParts(...parts);
  } catch (error) {
    if (Object(error).code === 'ERR_NO_CRYPTO') throw error;
  }
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', `Invalid JWK ${jwk.kty} key`);
}

module.exports = { CURVES, curveOf, fromBase64Url, keyFromJwk, keyToJwk, toBase64Url };
