'use strict';
// Checks of the headers that a script gives, and the forms that it may give them in.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { fitsName, fitsValue } = require('./headers_binding');

/** @param {any} name */
function validateHeaderName(name, label = 'Header name') {
  if (typeof name === 'string' && name !== '' && fitsName(name)) return;
  const message = `${label} must be a valid HTTP token ["${name}"]`;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
}

/**
 * @param {any} text
 * @param {string} place
 * @param {string} [name]
 * @param {any} [owner] an outgoing message, whose options may let it have control characters
 */
function validateContent(text, place, name, owner) {
  if (fitsValue(text)) return;
  if (owner?._allowsControls?.() && !/[\0\r\n\u0100-\uffff]/.test(text)) return;
  const message = `Invalid character in ${place}${name ? ` ["${name}"]` : ''}`;
  throw codedError(TypeError, 'ERR_INVALID_CHAR', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} [owner]
 */
function validateHeaderValue(name, value, owner) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  validateContent(value, 'header content', name, owner);
}

/**
 * Names and values, from an object, a list of pairs, or a flat list.
 * @param {any} headers
 * @returns {[string, any][]}
 */
function headerEntries(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
  return Array.from({ length: headers.length / 2 }, (_, i) => [headers[2 * i], headers[2 * i + 1]]);
}

/**
 * The same, checked.
 * @param {any} headers
 * @param {unknown} owner
 */
function validHeaderEntries(headers, owner) {
  const entries = headerEntries(headers);
  for (const [name, value] of entries) {
    validateHeaderName(name);
    validateHeaderValue(name, value, owner);
  }
  return entries;
}

/** @param {string[]} raw names and values by turns */
function groupHeaders(raw) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (groups[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return groups;
}

module.exports = {
  groupHeaders,
  headerEntries,
  validHeaderEntries,
  validateContent,
  validateHeaderName,
  validateHeaderValue,
};
