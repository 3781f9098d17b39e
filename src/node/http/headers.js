'use strict';
// What a header may hold, and how repeated headers are merged.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { fitsName, fitsValue } = require('./headers_binding');

/** Of these, only the first counts. */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since
   if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after
   server user-agent`.split(/\s+/),
);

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
 */
function validateContent(text, place, name) {
  if (fitsValue(text)) return;
  const message = `Invalid character in ${place}${name ? ` ["${name}"]` : ''}`;
  throw codedError(TypeError, 'ERR_INVALID_CHAR', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  validateContent(value, 'header content', name);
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
 */
function validHeaderEntries(headers) {
  const entries = headerEntries(headers);
  for (const [name, value] of entries) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  return entries;
}

/**
 * @param {string[]} raw names and values by turns
 * @param {boolean} [joinAll]
 */
function mergeHeaders(raw, joinAll) {
  /** @type {Record<string, any>} */
  const merged = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    if (name === 'set-cookie') (merged[name] ??= []).push(value);
    else if (typeof merged[name] !== 'string') merged[name] = value;
    else if (joinAll || !SINGLE.has(name))
      merged[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  return merged;
}

/** @param {string[]} raw */
function groupHeaders(raw) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (groups[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return groups;
}

module.exports = {
  groupHeaders,
  headerEntries,
  mergeHeaders,
  validHeaderEntries,
  validateContent,
  validateHeaderName,
  validateHeaderValue,
};
