'use strict';

const { bytesOf } = require('../../web/encoding/bytes');
const { invalidArgType } = require('../../agent/errors');
const types = require('../../agent/inspect/types');
const { Buffer, adopt } = require('../buffer/buffer');

/**
 * @param {any} value
 * @param {string} name
 * @param {string[]} [alsoAllowed] for the message
 */
function binaryInput(value, name, alsoAllowed = []) {
  if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) return bytesOf(value);
  throw invalidArgType(
    name,
    [...alsoAllowed, 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'],
    value,
  );
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {any} [encoding]
 */
function textOrBinaryInput(value, name, encoding) {
  if (typeof value !== 'string') return binaryInput(value, name, ['string']);
  return Buffer.from(value, Buffer.isEncoding(encoding) ? encoding : 'utf8');
}

/**
 * A secret key, as bytes or in an object.
 * @param {unknown} key
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function secretInput(key, encoding) {
  if (!types.isKeyObject(key) && !types.isCryptoKey(key))
    return textOrBinaryInput(key, 'key', encoding);
  return require('./key_object').materialOf(key, ['secret']);
}

/**
 * @param {Uint8Array} bytes which become the result's own
 * @param {any} [encoding]
 */
function output(bytes, encoding) {
  return Buffer.isEncoding(encoding) ? adopt(bytes).toString(encoding) : adopt(bytes);
}

module.exports = { binaryInput, output, secretInput, textOrBinaryInput };
