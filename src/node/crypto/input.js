'use strict';

const { bytesOf } = require('../../web/encoding/bytes');
const { invalidArgType } = require('../../agent/errors');
const { Buffer } = require('../buffer/buffer');

/**
 * @param {any} value
 * @param {string} name
 * @param {string[]} [alsoAllowed] for the message
 */
function binaryInput(value, name, alsoAllowed = []) {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return bytesOf(value);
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

module.exports = { binaryInput, textOrBinaryInput };
