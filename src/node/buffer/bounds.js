'use strict';
// The errors for reaching outside a buffer.

const { codedError, outOfRange } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');

/** @param {string} [name] */
function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function badPosition(name, value, min, max) {
  validateNumber(value, name);
  if (Math.floor(value) !== value) return outOfRange(name, 'an integer', value);
  return max < 0 ? outOfBounds() : outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/**
 * @param {number | bigint} value
 * @param {number} bits
 * @param {boolean} isSigned
 */
function badInteger(value, bits, isSigned) {
  const n = bits === 64 ? 'n' : '';
  const exponent = isSigned ? bits - 1 : bits;
  const power = `2${n} ** ${exponent}${n}`;
  const range =
    bits > 32
      ? `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}`
      : `>= ${isSigned ? -(2 ** exponent) : 0} and <= ${2 ** exponent - 1}`;
  return outOfRange('value', range, value);
}

module.exports = { badInteger, badPosition, outOfBounds };
