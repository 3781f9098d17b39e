'use strict';
// What the algorithms of `crypto.subtle` share: their parameters, their errors and their timing.

const { afterSubtle } = require('../work_binding');
const { webHost } = require('../../../agent/agent_binding');
const { isArrayBuffer } = require('../../../agent/inspect/types');
const { DOMException } = require('../../dom_exception');
const { bytesOf } = require('../../encoding/bytes');

/**
 * @typedef {Record<string, any>} Parameters an algorithm as a program names it
 * @typedef {import('../crypto_key').KeyRecord} KeyRecord
 * @typedef {Pick<KeyRecord, 'type' | 'algorithm' | 'material'>} BareKey
 * @typedef {(done: import('../work_binding').Done<any>) => void} Job Its arguments are checked.
 *
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {Record<string, string[]>} usages for each type of key
 * @property {(format: string, data: any, parameters: Parameters) => BareKey} importKey
 * @property {(format: string, key: KeyRecord) => any} [exportKey]
 * @property {(algorithm: Parameters) => (string | undefined)[]} [jwkNames] the usual one first
 * @property {(parameters: Parameters) => Job} [generateKey] gives the private or secret key
 * @property {(parameters: Parameters) => number | null} [keyLength] to derive, in bits
 * @property {(parameters: Parameters, key: KeyRecord, length: number | null) => Job} [deriveBits]
 * @property {Step} [encrypt]
 * @property {Step} [decrypt]
 * @property {Step} [wrapKey]
 * @property {Step} [unwrapKey]
 * @property {Step} [sign]
 * @property {(parameters: Parameters, key: KeyRecord, data: Uint8Array, signature: Uint8Array) => Job} [verify]
 *
 * @typedef {(parameters: Parameters, key: KeyRecord, data: Uint8Array) => Job} Step
 */

const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];

/** @param {string} name */
const errorNamed = (name) => (/** @type {string} */ message) => new DOMException(message, name);
const accessError = errorNamed('InvalidAccessError');
const dataError = errorNamed('DataError');
const notSupported = errorNamed('NotSupportedError');
const operationError = errorNamed('OperationError');
const usageError = errorNamed('SyntaxError');

/**
 * @param {any} value
 * @param {string} name
 */
function bytesArgument(value, name) {
  if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return bytesOf(value);
  const message = `${name} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
  throw webHost.typeError('ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {Parameters} parameters
 * @param {string} name
 */
function required(parameters, name) {
  const value = parameters[name];
  if (value !== undefined) return value;
  throw webHost.typeError('ERR_MISSING_OPTION', `The algorithm's '${name}' is required.`);
}

/** @type {(parameters: Parameters, name: string) => Uint8Array} */
const requiredBytes = (parameters, name) => bytesArgument(required(parameters, name), name);

/**
 * @param {Parameters} parameters
 * @param {string} name
 */
function requiredInteger(parameters, name) {
  const value = Math.trunc(required(parameters, name));
  if (value >= 0 && value < 2 ** 32) return value;
  throw webHost.typeError('ERR_OUT_OF_RANGE', `The algorithm's '${name}' is out of range.`);
}

/**
 * @param {any} algorithm a name, or an object with one
 * @returns {Parameters}
 */
const parametersOf = (algorithm) =>
  Object(algorithm) === algorithm ? algorithm : { name: `${algorithm}` };

/** @param {Parameters} parameters */
const upperNameOf = (parameters) => `${required(parameters, 'name')}`.toUpperCase();

/** @param {unknown} algorithm */
function hashNamed(algorithm) {
  const name = upperNameOf(parametersOf(algorithm));
  if (HASHES.includes(name)) return { name };
  throw unknownAlgorithm(name);
}

/** @param {Parameters} parameters */
const hashOf = (parameters) => hashNamed(required(parameters, 'hash'));

/** @param {{name: string}} hash */
const digestName = ({ name }) => name.replace('-', '');

/** @param {string} name in upper case */
function unknownAlgorithm(name) {
  const isReal =
    /^(RSA-OAEP|ECDH|X25519|X448|ED448|AES-OCB|(ML-|SHA3-|KMAC|KT\d|ARGON2|CHACHA20).*|.*SHAKE\d+)$/.test(
      name,
    );
  return notSupported(
    isReal ? `${name} in crypto.subtle is not supported in gyre` : 'Unrecognized algorithm name',
  );
}

/**
 * Work that takes too little time to need another thread, though Node gives it one.
 * @param {() => unknown} compute
 * @returns {Job}
 */
function quickJob(compute) {
  return (done) => {
    let answer;
    try {
      const result = compute();
      answer = () => done(null, result);
    } catch (error) {
      answer = () => done(error);
    }
    if (webHost.poolsQuickCrypto) afterSubtle(answer);
    else answer();
  };
}

module.exports = {
  accessError,
  bytesArgument,
  dataError,
  digestName,
  hashNamed,
  hashOf,
  notSupported,
  operationError,
  parametersOf,
  quickJob,
  required,
  requiredBytes,
  requiredInteger,
  unknownAlgorithm,
  upperNameOf,
  usageError,
};
