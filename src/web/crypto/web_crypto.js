'use strict';
// The global `crypto`. Its random bytes come from the platform, which may seed them.

const { fillRandom } = require('../../agent/agent_binding');
const { illegalConstructor, missingFunctions } = require('../../agent/errors');
const { bytesOf } = require('../encoding/bytes');
const { decode } = require('../encoding/bytes_binding');

const MOST_RANDOM_BYTES = 65536;

/**
 * @param {string} message
 * @param {string} name
 */
function domException(message, name) {
  const { DOMException } = require('../dom_exception');
  return new DOMException(message, name);
}

const ownCall = Symbol('own call');

/** @param {symbol} token */
function checkCall(token) {
  if (token !== ownCall) throw illegalConstructor();
}

class Crypto {
  /** @param {symbol} token */
  constructor(token) {
    checkCall(token);
  }

  /** @param {any} array */
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || !/int/i.test(Reflect.get(array, Symbol.toStringTag))) {
      throw domException(
        'The data argument must be an integer-type TypedArray',
        'TypeMismatchError',
      );
    }
    if (array.byteLength > MOST_RANDOM_BYTES) {
      throw domException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    }
    fillRandom(bytesOf(array), true);
    return array;
  }

  randomUUID() {
    const bytes = new Uint8Array(16);
    fillRandom(bytes, true);
    bytes[6] = (bytes[6] & 0x0f) | 0x40; // the version
    bytes[8] = (bytes[8] & 0x3f) | 0x80; // the variant
    return decode(bytes, 'hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }

  get subtle() {
    return subtle;
  }

  get [Symbol.toStringTag]() {
    return 'Crypto';
  }
}

class SubtleCrypto {
  /** @param {symbol} token */
  constructor(token) {
    checkCall(token);
  }

  get [Symbol.toStringTag]() {
    return 'SubtleCrypto';
  }
}

const OPERATIONS =
  'encrypt decrypt sign verify digest generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey';
const MISSING = 'getPublicKey encapsulateBits encapsulateKey decapsulateBits decapsulateKey';

for (const name of OPERATIONS.split(' ')) {
  Object.assign(SubtleCrypto.prototype, {
    [name]: (/** @type {unknown[]} */ ...args) =>
      require('./subtle/operations').perform(name, args),
  });
}
Object.assign(SubtleCrypto.prototype, missingFunctions('crypto.subtle', MISSING.split(' ')));

const subtle = new SubtleCrypto(ownCall);

module.exports = { Crypto, SubtleCrypto, crypto: new Crypto(ownCall) };
