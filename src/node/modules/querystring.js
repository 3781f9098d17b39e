'use strict';

const DEFAULT_MOST_KEYS = 1000;

/** @param {unknown} value */
function escape(value) {
  const text = `${value}`;
  if (text.isWellFormed()) return encodeURIComponent(text);
  throw require('../../agent/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

/**
 * A malformed escape stays as it is, and bytes that are not UTF-8 become U+FFFD.
 * @param {string} text
 */
function unescape(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    const { Buffer } = require('./buffer');
    return text.replace(/(%[\da-f]{2})+/gi, (run) =>
      Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
    );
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
  const encode = options?.encodeURIComponent ?? querystring.escape;
  return Object.entries(fields)
    .flatMap(([key, values]) =>
      [values].flat().map((value) => encode(key) + (equals || '=') + encode(textOf(value))),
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
  const sign = `${equals || '='}`;

  for (const pair of query.split(
    `${separator || '&'}`,
    most > 0 && most < Infinity ? most : undefined,
  )) {
    if (pair === '') continue;
    const [head, ...tail] = pair.split(sign);
    const key = decodePart(head, options?.decodeURIComponent);
    const value = decodePart(tail.join(sign), options?.decodeURIComponent);
    const earlier = fields[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else fields[key] = earlier === undefined ? value : [earlier, value];
  }
  return fields;
}

/** Programs may replace `escape` and `unescape`. */
const querystring = { decode: parse, encode: stringify, escape, parse, stringify, unescape };

module.exports = querystring;
