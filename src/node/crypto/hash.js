'use strict';

const { startHash, startHmac } = require('../../web/crypto/digest_binding');
const { output, secretInput, textOrBinaryInput } = require('./input');
/** @type {typeof import('node:stream')} */
const { Transform } = /** @type {any} */ (require('../modules/stream'));
const { codedError } = require('../../agent/errors');
const { validateString, validateUint32 } = require('../../agent/validate');

/** @typedef {import('../../web/crypto/digest_binding').Digest} Digest */

const KNOWN_HASHES =
  'blake2b512 blake2s256 md5 ripemd160 sha1 sha224 sha256 sha3-224 sha3-256 sha3-384 sha3-512 ' +
  'sha384 sha512 sha512-224 sha512-256 shake128 shake256 sm3';

const unfinished = Symbol('unfinished');

/** What hashes and HMACs share: they can be used by method, or as a stream. */
class Digester extends Transform {
  /** @type {Digest | undefined} */
  #digest;
  /** @type {Buffer | undefined} What the stream gave, for one call of digest() afterwards. */
  #streamed;
  #size;

  /**
   * @param {Digest} digest
   * @param {object} [options]
   * @param {number} [size] of the result, unless that is the usual one
   */
  constructor(digest, options, size) {
    super(options);
    this.#size = size;
    this.#digest = digest;
  }

  [unfinished]() {
    if (this.#digest) return this.#digest;
    throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  /**
   * @param {unknown} data
   * @param {string} [encoding]
   */
  update(data, encoding) {
    this[unfinished]().update(textOrBinaryInput(data, 'data', encoding));
    return this;
  }

  /** @param {any} [encoding] */
  digest(encoding) {
    const bytes = this.#streamed ?? this[unfinished]().finish(this.#size);
    this.#digest = this.#streamed = undefined;
    return output(bytes, encoding);
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {() => void} done
   */
  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  /** @param {() => void} done */
  _flush(done) {
    this.#streamed = /** @type {Buffer} */ (this.digest());
    this.push(this.#streamed);
    done();
  }
}

class Hash extends Digester {
  /**
   * @param {Digest} digest
   * @param {{outputLength?: number}} [options]
   */
  constructor(digest, options) {
    const size = options?.outputLength;
    if (size !== undefined) validateUint32(size, 'options.outputLength');
    if (size !== undefined && !digest.canGive(size)) {
      const message = 'error:030000B2:digital envelope routines::not XOF or invalid length';
      throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
    }
    super(digest, options, size);
  }

  /** @param {object} [options] */
  copy(options) {
    return new Hash(this[unfinished]().copy(), options);
  }
}

class Hmac extends Digester {}

/** @param {string} algorithm */
function tryHash(algorithm) {
  try {
    return startHash(algorithm);
  } catch (error) {
    if (Object(error).code === 'ERR_NO_CRYPTO') throw error;
    return undefined;
  }
}

/**
 * @param {string} algorithm
 * @param {object} [options]
 */
function createHash(algorithm, options) {
  validateString(algorithm, 'algorithm');
  const digest = tryHash(algorithm);
  if (!digest) throw new Error('Digest method not supported');
  return new Hash(digest, options);
}

/**
 * @param {string} algorithm
 * @param {unknown} key
 * @param {{encoding?: string}} [options]
 */
function createHmac(algorithm, key, options) {
  validateString(algorithm, 'hmac');
  return new Hmac(startHmac(algorithm, secretInput(key, options?.encoding)), options);
}

function getHashes() {
  return KNOWN_HASHES.split(' ').filter(tryHash);
}

module.exports = { Hash, Hmac, createHash, createHmac, getHashes };
