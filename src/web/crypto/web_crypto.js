'use strict';
// The global `crypto`. Its bytes come from the chooser, so virtual time seeds them.

const { fillRandom } = require('../../agent/agent_binding');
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

class Crypto {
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
    fillRandom(bytesOf(array));
    return array;
  }

  randomUUID() {
    const bytes = new Uint8Array(16);
    fillRandom(bytes);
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

const subtle = require('../../agent/errors').missingFunctions('crypto.subtle', [
  'decrypt',
  'deriveBits',
  'deriveKey',
  'digest',
  'encrypt',
  'exportKey',
  'generateKey',
  'importKey',
  'sign',
  'unwrapKey',
  'verify',
  'wrapKey',
]);

module.exports = { crypto: new Crypto() };
