'use strict';

const { exportSecret, generateSecret, readSecret } = require('./secret_keys');
const {
  bytesArgument,
  dataError,
  operationError,
  quickJob,
  requiredBytes,
  requiredInteger,
} = require('./support');
const { startCipher } = require('../cipher_binding');
const { joinBytes } = require('../../encoding/bytes');
const { decode, encode } = require('../../encoding/bytes_binding');

/**
 * @typedef {import('./support').Parameters} Parameters
 * @typedef {(iv: Uint8Array) => import('../cipher_binding').Cipher} Start
 * @typedef {(start: Start, data: Uint8Array, encrypts: boolean) => Uint8Array} Transform
 */

const KEY_LENGTHS = [128, 192, 256];
const TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];
const BLOCK_SIZE = 16;
const WRAP_IV = new Uint8Array(8).fill(0xa6);

/** @type {(cipher: import('../cipher_binding').Cipher, data: Uint8Array) => Uint8Array} */
const runWhole = (cipher, data) => joinBytes(cipher.update(data), cipher.finish());

/**
 * @param {Parameters} parameters
 * @param {string} name
 */
function requiredBlock(parameters, name) {
  const block = requiredBytes(parameters, name);
  if (block.length === BLOCK_SIZE) return block;
  throw operationError(`algorithm.${name} must contain exactly ${BLOCK_SIZE} bytes`);
}

/** @type {(parameters: Parameters) => Transform} */
function cbc(parameters) {
  const iv = requiredBlock(parameters, 'iv');
  return (start, data) => runWhole(start(iv), data);
}

/**
 * OpenSSL counts with the whole block, and here only its last `length` bits count.
 * @type {(parameters: Parameters) => Transform}
 */
function ctr(parameters) {
  const counter = requiredBlock(parameters, 'counter');
  const length = requiredInteger(parameters, 'length');
  if (length < 1 || length > 128)
    throw operationError('algorithm.length must be between 1 and 128');
  return (start, data) => {
    const [first, range] = [BigInt(`0x${decode(counter, 'hex')}`), 1n << BigInt(length)];
    if (Math.ceil(data.length / BLOCK_SIZE) > range)
      throw new RangeError('The counter would repeat');
    const beforeZero = Math.min(Number(range - (first % range)) * BLOCK_SIZE, data.length);
    const zero = (first - (first % range)).toString(16).padStart(2 * BLOCK_SIZE, '0');
    return joinBytes(
      start(counter).update(data.subarray(0, beforeZero)),
      start(new Uint8Array(encode(zero, 'hex'))).update(data.subarray(beforeZero)),
    );
  };
}

/** @type {(parameters: Parameters) => Transform} */
function gcm(parameters) {
  const { additionalData = new Uint8Array(0), tagLength = 128 } = parameters;
  const associated = bytesArgument(additionalData, 'additionalData');
  const iv = requiredBytes(parameters, 'iv');
  if (!TAG_LENGTHS.includes(Number(tagLength))) {
    throw operationError(`${tagLength} is not a valid AES-GCM tag length`);
  }
  return (start, data, encrypts) => {
    const cipher = start(iv);
    const tag = new Uint8Array(tagLength / 8);
    cipher.associate(associated);
    if (encrypts) {
      const sealed = runWhole(cipher, data);
      cipher.readTag(tag);
      return joinBytes(sealed, tag);
    }
    if (data.length < tag.length) throw new RangeError('The provided data is too small');
    cipher.expectTag(data.subarray(-tag.length));
    return runWhole(cipher, data.subarray(0, -tag.length));
  };
}

/** @type {(parameters: Parameters) => Transform} */
const kw = () => (start, data) => {
  if (data.length === 0) throw new RangeError('The provided data is too small');
  return runWhole(start(WRAP_IV), data);
};

/** @param {Parameters} parameters */
function keyLength(parameters) {
  const length = requiredInteger(parameters, 'length');
  if (KEY_LENGTHS.includes(length)) return length;
  throw operationError('AES key length must be 128, 192, or 256 bits');
}

/**
 * @param {string} mode
 * @param {(parameters: Parameters) => Transform} prepare
 * @returns {import('./support').Algorithm}
 */
function aes(mode, prepare) {
  const name = `AES-${mode}`;
  const onlyWraps = mode === 'KW';
  /** @type {(encrypts: boolean) => import('./support').Step} */
  const step =
    (encrypts) =>
    (parameters, { algorithm, material }, data) => {
      const transform = prepare(parameters);
      const cipher = onlyWraps ? `aes${algorithm.length}-wrap` : `aes-${algorithm.length}-${mode}`;
      return quickJob(() =>
        transform((iv) => startCipher(cipher, encrypts, material, iv), data, encrypts),
      );
    };
  return {
    name,
    usages: { secret: [...(onlyWraps ? [] : ['encrypt', 'decrypt']), 'wrapKey', 'unwrapKey'] },
    importKey(format, data) {
      const material = readSecret(format, data);
      const length = material.length * 8;
      if (!KEY_LENGTHS.includes(length)) throw dataError('Invalid key length');
      return { type: 'secret', algorithm: { name, length }, material };
    },
    exportKey: exportSecret,
    jwkNames: ({ length }) => [`A${length}${mode}`],
    generateKey: (parameters) => generateSecret({ name, length: keyLength(parameters) }),
    keyLength,
    wrapKey: step(true),
    unwrapKey: step(false),
    ...(!onlyWraps && { encrypt: step(true), decrypt: step(false) }),
  };
}

module.exports = [aes('CBC', cbc), aes('CTR', ctr), aes('GCM', gcm), aes('KW', kw)];
