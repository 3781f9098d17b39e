'use strict';

const { secretInput, textOrBinaryInput } = require('./input');
const { Buffer, adopt } = require('../buffer/buffer');
/** @type {typeof import('node:stream')} */
const { Transform } = /** @type {any} */ (require('../modules/stream'));
const { StringDecoder } = require('../modules/string_decoder');
const { codedError, invalidArgValue, missingApi } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const { cipherNames, describeCipher, startCipher } = require('../../web/crypto/cipher_binding');

/** @typedef {{authTagLength?: number, encoding?: string}} Options */

const FULL_TAG = 16;
const GCM_TAG_SIZES = [4, 8, 12, 13, 14, 15, FULL_TAG];

const readTag = Symbol('readTag');
const expectTag = Symbol('expectTag');

/** @param {string} method */
const invalidState = (method) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${method}`);

/** @param {number} size */
const invalidTag = (size) =>
  codedError(
    TypeError,
    'ERR_CRYPTO_INVALID_AUTH_TAG',
    `Invalid authentication tag length: ${size}`,
  );

/**
 * Of the ciphers that authenticate, GCM and ChaCha20-Poly1305 are here.
 * @param {string} name
 * @param {import('../../web/crypto/cipher_binding').CipherFacts} facts
 */
const isSupported = (name, { mode, authenticates }) =>
  !authenticates || mode === 'gcm' || /^chacha20/i.test(name);

/** @param {string} name */
function factsOf(name) {
  const facts = describeCipher(name);
  if (!facts) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  if (!isSupported(name, facts)) throw missingApi(`The cipher ${name}`);
  return facts;
}

/**
 * @param {string} mode
 * @param {unknown} size
 */
function checkedTagSize(mode, size = FULL_TAG) {
  if (typeof size !== 'number' || size >>> 0 !== size)
    throw invalidArgValue('options.authTagLength', size);
  if (mode === 'gcm' ? GCM_TAG_SIZES.includes(size) : size > 0 && size <= FULL_TAG) return size;
  throw invalidTag(size);
}

/** What encrypting and decrypting share: they can be used by method, or as a stream. */
class CipherStream extends Transform {
  #cipher;
  #encrypts;
  #finished = false;
  /** 0 unless the cipher authenticates. */
  #tagSize;
  /** @type {Uint8Array | undefined} */
  #tag;
  /** @type {any} Keeps the bytes of a character that one call's output cuts. */
  #decoder;

  /**
   * @param {boolean} encrypts
   * @param {string} name
   * @param {unknown} givenKey
   * @param {unknown} givenIv
   * @param {Options} [options]
   */
  constructor(encrypts, name, givenKey, givenIv, options) {
    validateString(name, 'cipher');
    const key = secretInput(givenKey, options?.encoding);
    const iv = givenIv === null ? new Uint8Array(0) : textOrBinaryInput(givenIv, 'iv');
    const { mode, keySize, ivSize, authenticates } = factsOf(name);
    if (mode === 'gcm' ? iv.length === 0 : iv.length !== ivSize) {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (key.length !== keySize)
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    super(/** @type {object} */ (options));
    this.#encrypts = encrypts;
    this.#tagSize = authenticates ? checkedTagSize(mode, options?.authTagLength) : 0;
    this.#cipher = startCipher(name, encrypts, key, iv);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {any} encoding
   * @param {'write' | 'end'} method
   */
  #output(bytes, encoding, method) {
    if (!encoding || encoding === 'buffer') return adopt(bytes);
    const decoder = new /** @type {any} */ (StringDecoder)(encoding);
    this.#decoder ??= decoder;
    if (this.#decoder.encoding !== decoder.encoding) {
      throw invalidArgValue(
        'outputEncoding',
        encoding,
        `cannot be changed from '${this.#decoder.encoding}'`,
      );
    }
    return this.#decoder[method](adopt(bytes));
  }

  /**
   * @param {unknown} data
   * @param {string} [inputEncoding]
   * @param {string} [outputEncoding]
   */
  update(data, inputEncoding, outputEncoding) {
    const bytes = textOrBinaryInput(data, 'data', inputEncoding);
    if (this.#finished) throw new Error('Trying to add data in unsupported state');
    return this.#output(this.#cipher.update(bytes), outputEncoding, 'write');
  }

  /** @param {string} [encoding] */
  final(encoding) {
    if (this.#finished) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.#finished = true;
    return this.#output(
      this.#tagSize ? this.#finishWithTag() : this.#cipher.finish(),
      encoding,
      'end',
    );
  }

  #finishWithTag() {
    if (this.#encrypts) {
      const rest = this.#cipher.finish();
      this.#cipher.readTag((this.#tag = new Uint8Array(this.#tagSize)));
      return rest;
    }
    try {
      // Without a tag, OpenSSL's ChaCha20-Poly1305 would accept any message.
      if (this.#tag) return this.#cipher.finish();
    } catch {
      // OpenSSL gives no reason.
    }
    throw new Error('Unsupported state or unable to authenticate data');
  }

  /** @param {unknown} pads */
  setAutoPadding(pads) {
    if (this.#finished) throw invalidState('setAutoPadding');
    this.#cipher.setPadding(Boolean(pads));
    return this;
  }

  /**
   * @param {unknown} data
   * @param {Options} [options]
   */
  setAAD(data, options) {
    const bytes = textOrBinaryInput(data, 'aadbuf', options?.encoding);
    if (this.#finished || !this.#tagSize) throw invalidState('setAAD');
    this.#cipher.associate(bytes);
    return this;
  }

  [readTag]() {
    if (!this.#tag) throw invalidState('getAuthTag');
    return Buffer.from(this.#tag);
  }

  /** @param {Uint8Array} tag */
  [expectTag](tag) {
    if (this.#finished || !this.#tagSize || this.#tag) throw invalidState('setAuthTag');
    if (tag.length !== this.#tagSize) throw invalidTag(tag.length);
    this.#cipher.expectTag((this.#tag = tag));
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {(error: null, data: unknown) => void} done
   */
  _transform(chunk, encoding, done) {
    done(null, this.update(chunk, encoding));
  }

  /** @param {(error?: any) => void} done */
  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    return done();
  }
}

/** @typedef {[name: string, key: unknown, iv: unknown, options?: Options]} Arguments */

class Cipheriv extends CipherStream {
  /** @param {Arguments} args */
  constructor(...args) {
    super(true, ...args);
  }

  getAuthTag() {
    return this[readTag]();
  }
}

class Decipheriv extends CipherStream {
  /** @param {Arguments} args */
  constructor(...args) {
    super(false, ...args);
  }

  /**
   * @param {unknown} tag
   * @param {string} [encoding]
   */
  setAuthTag(tag, encoding) {
    this[expectTag](textOrBinaryInput(tag, 'buffer', encoding));
    return this;
  }
}

/** @param {string} name */
function canStart(name) {
  try {
    const { keySize, ivSize } = factsOf(name);
    // The two halves of an XTS key must differ.
    const key = Uint8Array.from({ length: keySize }, (_, index) => index);
    return Boolean(startCipher(name, true, key, new Uint8Array(ivSize)));
  } catch {
    return false;
  }
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (/** @type {Arguments} */ ...args) => new Cipheriv(...args),
  createDecipheriv: (/** @type {Arguments} */ ...args) => new Decipheriv(...args),
  getCiphers: () =>
    [...new Set(cipherNames().map((name) => name.toLowerCase()))].filter(canStart).sort(),
};
