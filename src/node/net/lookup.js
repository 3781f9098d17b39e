'use strict';
// dns.lookup()

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const { validateFunction, validateOneOf, validateString } = require('../../agent/validate');
const { toASCII } = require('../../web/url/domains');
const { bindCallback } = require('../async/async_binding');
const process = require('../modules/process');
const { errnoException } = require('../system_error');
const binding = require('../../web/net/lookup_binding');

/** @typedef {{address: string, family: number}} Found */

const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
const ALL_HINTS = binding.ADDRCONFIG | binding.ALL | binding.V4MAPPED;
let defaultOrder = 'verbatim';

function getDefaultResultOrder() {
  return defaultOrder;
}

/** @param {string} order */
function setDefaultResultOrder(order) {
  validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

/** @param {any} options */
function parseOptions(options) {
  if (typeof options === 'number') options = { family: options };
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', ['integer', 'object'], options);
  const family = options.family === 'IPv4' ? 4 : options.family === 'IPv6' ? 6 : options.family;
  const hints = options.hints ?? 0;
  const order = options.order ?? (options.verbatim === false ? 'ipv4first' : defaultOrder);
  validateOneOf(family ?? 0, 'options.family', [0, 4, 6]);
  validateOneOf(order, 'options.order', ORDERS);
  if (hints & ~ALL_HINTS) throw invalidArgValue('hints', hints);
  return { family: family ?? 0, hints, order, all: Boolean(options.all) };
}

/**
 * @param {number} errno
 * @param {string} hostname
 */
function lookupError(errno, hostname) {
  const error = errnoException(errno, 'getaddrinfo', hostname);
  if (error.code === 'EAI_NONAME' || error.code === 'EAI_NODATA') {
    error.code = 'ENOTFOUND';
    error.message = `getaddrinfo ENOTFOUND ${hostname}`;
  }
  return Object.assign(error, { hostname });
}

/**
 * @param {string} address
 * @returns {Found}
 */
function withFamily(address) {
  return { address, family: binding.ipVersion(address) };
}

/**
 * @param {string} hostname
 * @param {any} options
 * @param {any} [callback]
 */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (!hostname) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  validateString(hostname, 'hostname');
  if (hostname.includes('\0')) {
    throw invalidArgValue('hostname', hostname, 'must be a string without null bytes');
  }
  validateFunction(callback, 'callback');
  const { family, hints, order, all } = parseOptions(options);

  /** @param {Found[]} found */
  function succeed(found) {
    if (order === 'ipv4first') found.sort((a, b) => a.family - b.family);
    if (order === 'ipv6first') found.sort((a, b) => b.family - a.family);
    if (all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  }

  if (binding.ipVersion(hostname)) {
    process.nextTick(succeed, [withFamily(hostname)]);
    return;
  }
  /** @type {(status: number, addresses: string[]) => void} */
  const answer = (status, addresses) => {
    if (status < 0) callback(lookupError(status, hostname));
    else succeed(addresses.map(withFamily));
  };
  const name = toASCII(hostname, {}) ?? hostname;
  binding.lookup(name, family, hints, bindCallback(answer, 'GETADDRINFOREQWRAP'));
}

/**
 * @param {string} hostname
 * @param {any} [options]
 */
function lookupPromise(hostname, options) {
  if (typeof hostname === 'string' && binding.ipVersion(hostname)) {
    const found = withFamily(hostname);
    return Promise.resolve(parseOptions(options).all ? [found] : found);
  }
  return new Promise((resolve, reject) => {
    /** @type {(error: Error | null, address: string | Found[], family?: number) => void} */
    const settle = (error, address, family) => {
      if (error) reject(error);
      else resolve(family ? { address, family } : address);
    };
    lookup(hostname, options, settle);
  });
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: lookupPromise });

module.exports = {
  getDefaultResultOrder,
  lookup,
  lookupError,
  lookupPromise,
  setDefaultResultOrder,
};
