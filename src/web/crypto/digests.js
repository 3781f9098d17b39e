'use strict';
// Digests in one step.

const { startHash, startHmac } = require('./digest_binding');

/** HKDF counts its blocks in one byte. */
const MAX_HKDF_BLOCKS = 255;

/**
 * @param {import('./digest_binding').Digest} digest
 * @param {Uint8Array[]} pieces
 */
function finish(digest, pieces) {
  for (const piece of pieces) digest.update(piece);
  return digest.finish();
}

/** @type {(algorithm: string, ...pieces: Uint8Array[]) => Uint8Array<ArrayBuffer>} */
const hash = (algorithm, ...pieces) => finish(startHash(algorithm), pieces);

/** @type {(algorithm: string, key: Uint8Array, ...pieces: Uint8Array[]) => Uint8Array<ArrayBuffer>} */
const hmac = (algorithm, key, ...pieces) => finish(startHmac(algorithm, key), pieces);

/**
 * RFC 5869. OpenSSL 3.0's own refuses an empty key.
 * @param {string} algorithm
 * @param {Uint8Array} key
 * @param {Uint8Array} salt
 * @param {Uint8Array} info
 * @param {number} size
 */
function hkdf(algorithm, key, salt, info, size) {
  const extracted = hmac(algorithm, salt, key);
  if (size > MAX_HKDF_BLOCKS * extracted.length) {
    const { codedError } = require('../../agent/errors');
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  const output = new Uint8Array(size);
  let block = new Uint8Array(0);
  for (let at = 0, count = 1; at < size; at += block.length, count++) {
    block = hmac(algorithm, extracted, block, info, Uint8Array.of(count));
    output.set(block.subarray(0, size - at), at);
  }
  return output;
}

module.exports = { hash, hkdf, hmac };
