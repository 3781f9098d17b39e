'use strict';

const constants = require('./constants');
const { binaryInput, output, textOrBinaryInput } = require('./input');
const { keyInput } = require('./keys');
const { bindCallback } = require('../async/async_binding');
/** @type {typeof import('node:stream')} */
const { Writable } = /** @type {any} */ (require('../modules/stream'));
const { codedError, invalidArgValue, missingApi } = require('../../agent/errors');
const { validateFunction, validateString } = require('../../agent/validate');
const { startHash } = require('../../web/crypto/digest_binding');
const { hash } = require('../../web/crypto/digests');
const signatures = require('../../web/crypto/signatures');
const { afterSign, afterVerify } = require('../../web/crypto/work_binding');

/** @typedef {import('../../web/crypto/key_binding').Key} Key */

const PADDINGS = new Map([
  [constants.RSA_PKCS1_PADDING, 'pkcs1'],
  [constants.RSA_X931_PADDING, 'x931'],
  [constants.RSA_PKCS1_PSS_PADDING, 'pss'],
]);

const finishDigest = Symbol('finishDigest');

/** @param {Key} key */
const takesWholeMessage = (key) => key.type.startsWith('ED');

/** @param {unknown} key */
function signingKey(key) {
  if (key) return keyInput(key, ['private']);
  throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
}

/** @param {unknown} key */
const verifyingKey = (key) => keyInput(key, ['private', 'public']);

/**
 * @param {Key} key
 * @param {any} options what the key was given as
 * @param {string | undefined} digest
 * @returns {import('../../web/crypto/signatures').Scheme}
 */
function schemeOf(key, options, digest) {
  const usualPadding =
    key.type === 'RSA' ? constants.RSA_PKCS1_PADDING : constants.RSA_PKCS1_PSS_PADDING;
  const { padding = usualPadding, saltLength, dsaEncoding = 'der', context } = options;
  if (context?.byteLength > 0) throw missingApi("A signature's context");
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  if (dsaEncoding !== 'der' && key.type === 'DSA') throw missingApi('ieee-p1363 for a DSA key');
  if (!key.type.startsWith('RSA'))
    return { digest, asPair: key.type === 'EC' && dsaEncoding !== 'der' };

  const mode = PADDINGS.get(padding);
  if (!mode) throw invalidArgValue('options.padding', padding);
  if (saltLength !== undefined && saltLength >> 0 !== saltLength)
    throw invalidArgValue('options.saltLength', saltLength);
  // OpenSSL refuses RSA_PSS_SALTLEN_AUTO for a key that has a salt length of its own.
  const salt = saltLength ?? key.smallInteger('saltlen') ?? constants.RSA_PSS_SALTLEN_AUTO;
  return {
    digest,
    padding: ['rsa_padding_mode', mode, ...(mode === 'pss' ? ['rsa_pss_saltlen', salt] : [])],
  };
}

/** OpenSSL takes `RSA-SHA256` for a digest to compute, but not for one to sign. @param {string} name */
const plainDigest = (name) => name.replace(/^RSA-|^ecdsa-with-|WithRSA(Encryption)?$/i, '');

/** What signing and verifying share: the message can be given by method, or as to a stream. */
class MessageSink extends Writable {
  #algorithm;
  /** @type {import('../../web/crypto/digest_binding').Digest | undefined} */
  #digest;

  /**
   * @param {string} algorithm
   * @param {object} [options]
   */
  constructor(algorithm, options) {
    validateString(algorithm, 'algorithm');
    super(options);
    this.#algorithm = plainDigest(algorithm);
    this.#digest = startHash(algorithm);
  }

  #unfinished() {
    if (this.#digest) return this.#digest;
    throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  }

  /**
   * @param {unknown} data
   * @param {string} [encoding]
   */
  update(data, encoding) {
    this.#unfinished().update(textOrBinaryInput(data, 'data', encoding));
    return this;
  }

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {() => void} done
   */
  _write(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  /**
   * @param {Key} key
   * @param {unknown} options
   */
  [finishDigest](key, options) {
    if (takesWholeMessage(key))
      throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
    const scheme = schemeOf(key, options, this.#algorithm);
    const digest = this.#unfinished().finish();
    this.#digest = undefined;
    return /** @type {const} */ ([key, scheme, digest]);
  }
}

class Sign extends MessageSink {
  /**
   * @param {unknown} key
   * @param {string} [encoding]
   */
  sign(key, encoding) {
    return output(signatures.sign(...this[finishDigest](signingKey(key), key)), encoding);
  }
}

class Verify extends MessageSink {
  /**
   * @param {unknown} key
   * @param {unknown} signature
   * @param {string} [encoding]
   */
  verify(key, signature, encoding) {
    const bytes = textOrBinaryInput(signature, 'signature', encoding);
    return signatures.verify(...this[finishDigest](verifyingKey(key), key), bytes);
  }
}

/**
 * @param {any} algorithm
 * @param {unknown} data
 * @param {Key} key
 * @param {unknown} options
 */
function prepare(algorithm, data, key, options) {
  const message = textOrBinaryInput(data, 'data');
  const usual = takesWholeMessage(key) ? undefined : (key.text('digest') ?? 'sha256');
  const digest = algorithm ?? usual;
  if (digest === undefined)
    return /** @type {const} */ ([key, schemeOf(key, options, digest), message]);
  validateString(digest, 'algorithm');
  return /** @type {const} */ ([
    key,
    schemeOf(key, options, plainDigest(digest)),
    hash(digest, message),
  ]);
}

/**
 * Returns the result, or gives it to the callback if there is one.
 * @param {() => unknown} compute
 * @param {Function | undefined} callback
 * @param {(answer: () => void) => void} after
 */
function answer(compute, callback, after) {
  if (callback === undefined) return compute();
  validateFunction(callback, 'callback');
  const bound = bindCallback(callback, 'SIGNREQUEST');
  try {
    const result = compute();
    return after(() => bound(null, result));
  } catch (error) {
    return after(() => bound(error));
  }
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, callback?: Function) => unknown} */
function sign(algorithm, data, key, callback) {
  const request = prepare(algorithm, data, signingKey(key), key);
  return answer(() => output(signatures.sign(...request)), callback, afterSign);
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, signature: unknown, callback?: Function) => unknown} */
function verify(algorithm, data, key, signature, callback) {
  const request = prepare(algorithm, data, verifyingKey(key), key);
  const bytes = binaryInput(signature, 'signature');
  return answer(() => signatures.verify(...request, bytes), callback, afterVerify);
}

module.exports = {
  Sign,
  Verify,
  /** @type {(algorithm: string, options?: object) => Sign} */
  createSign: (algorithm, options) => new Sign(algorithm, options),
  /** @type {(algorithm: string, options?: object) => Verify} */
  createVerify: (algorithm, options) => new Verify(algorithm, options),
  sign,
  verify,
};
