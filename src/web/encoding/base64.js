'use strict';

const { decode, encode } = require('./bytes_binding');

/**
 * @param {string} text
 * @param {import('./bytes_binding').Encoding} from
 * @param {import('./bytes_binding').Encoding} to
 */
function recode(text, from, to) {
  const bytes = new Uint8Array(encode(text, from));
  return decode(bytes, to);
}

function invalidCharacter(message = 'Invalid character') {
  const { DOMException } = require('../dom_exception');
  return new DOMException(message, 'InvalidCharacterError');
}

/** @param {unknown} input */
function btoa(input) {
  if (arguments.length === 0) throw require('../../agent/errors').missingArgs('input');
  const text = `${input}`;
  if (/[\u0100-\uffff]/.test(text)) throw invalidCharacter();
  return recode(text, 'latin1', 'base64');
}

/** @param {unknown} input */
function atob(input) {
  if (arguments.length === 0) throw require('../../agent/errors').missingArgs('input');
  let digits = `${input}`.replace(/[\t\n\f\r ]/g, '');
  if (digits.length % 4 === 0) digits = digits.replace(/==?$/, '');
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1) {
    throw invalidCharacter('The string to be decoded is not correctly encoded.');
  }
  return recode(digits, 'base64', 'latin1');
}

module.exports = { atob, btoa };
