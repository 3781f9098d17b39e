'use strict';

const DEFAULT_MOST_KEYS = 1000;

/** @param {unknown} value */
function escape(value) {
  // As in Node, a surrogate makes a pair with whatever follows it.
  const text = `${value}`.replace(/[\ud800-\udfff][^]/g, (pair) =>
    String.fromCharCode(
      0xd800 | (pair.charCodeAt(0) & 0x3ff),
      0xdc00 | (pair.charCodeAt(1) & 0x3ff),
    ),
  );
  if (text.isWellFormed()) return encodeURIComponent(text);
  throw require('../../agent/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

/**
 * A malformed escape stays as it is.
 * @param {string} text
 * @param {boolean} [decodesSpaces] whether `+` is a space
 */
function unescapeBuffer(text, decodesSpaces) {
  const { Buffer } = require('./buffer');
  const parts = (decodesSpaces ? text.replaceAll('+', ' ') : text).split(/%([\da-f]{2})/i);
  return Buffer.concat(parts.map((part, index) => Buffer.from(part, index % 2 ? 'hex' : 'utf8')));
}

/**
 * Bytes that are not UTF-8 become U+FFFD.
 * @param {string} text
 * @param {boolean} [decodesSpaces]
 */
function unescape(text, decodesSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, decodesSpaces).toString();
  }
}

/** @param {unknown} value */
function textOf(value) {
  const hasText = /^(string|bigint|boolean)$/.test(typeof value) || Number.isFinite(value);
  return hasText ? `${value}` : '';
}

/**
 * @param {unknown} fields
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{encodeURIComponent?: (text: string) => string}} [options]
 * @returns {string}
 */
function stringify(fields, separator, equals, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const custom = options?.encodeURIComponent;
  const encode = typeof custom === 'function' ? custom : querystring.escape;
  return Object.entries(fields)
    .flatMap(([key, values]) =>
      Array.from(
        Array.isArray(values) ? values : [values],
        (value) => encode(key) + (equals || '=') + encode(textOf(value)),
      ),
    )
    .join(separator || '&');
}

/**
 * @param {string} text
 * @param {((text: string) => string) | undefined} custom
 * @returns {string}
 */
function decodePart(text, custom) {
  if (!custom) return querystring.unescape(text.replaceAll('+', ' '));
  try {
    return text && custom(text.replaceAll('+', '%20'));
  } catch {
    return decodePart(text, undefined);
  }
}

/**
 * @param {unknown} query
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{maxKeys?: number, decodeURIComponent?: (text: string) => string}} [options]
 */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const most = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MOST_KEYS;
  const sign = String(equals || '=');
  const limit = Number.isInteger(most) && most > 0 && most < query.length ? most : undefined;

  for (const pair of query.split(String(separator || '&'), limit)) {
    if (pair === '') continue;
    const at = pair.includes(sign) ? pair.indexOf(sign) : pair.length;
    const key = decodePart(pair.slice(0, at), options?.decodeURIComponent);
    const value = decodePart(pair.slice(at + sign.length), options?.decodeURIComponent);
    const earlier = fields[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else fields[key] = earlier === undefined ? value : [earlier, value];
  }
  return fields;
}

/** Programs may replace `escape` and `unescape`. */
const querystring = {
  decode: parse,
  encode: stringify,
  escape,
  parse,
  stringify,
  unescape,
  unescapeBuffer,
};

module.exports = querystring;
