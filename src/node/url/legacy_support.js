'use strict';
// What the package behind url.parse() and url.format() needs, to follow today's Node.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const { parse, stringify } = require('../modules/querystring');

const NOT_IN_ADDRESS = /[\0\t\n\r #%/<>?@\\^|]/;
const NOT_IN_NAME = /^$|[\0\t\n\r #%/:<>?@[\\\]^|]/;

/** @param {string} name in lower case */
function toASCII(name) {
  const isPlain = /^[\0-\x7f]*$/.test(name);
  return isPlain ? name : (require('tr46').toASCII(name, {}) ?? '');
}

/**
 * A name in ASCII, or an IPv6 address in brackets. It must not pass for another part of a URL.
 * @param {string} hostname
 * @param {boolean} isAddress
 * @param {string} url the whole, for an error
 */
function checkedHostname(hostname, isAddress, url) {
  if (hostname === '') return hostname;
  if (!isAddress && hostname.includes(':'))
    throw invalidArgValue('url', 'Invalid port in url', url);
  const checked = isAddress ? hostname : toASCII(hostname);
  if (!(isAddress ? NOT_IN_ADDRESS : NOT_IN_NAME).test(checked)) return checked;
  throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: url });
}

module.exports = {
  checkedHostname,
  parse,
  stringify: (/** @type {object} */ query) => stringify(query),
  validateString,
};
