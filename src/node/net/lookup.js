'use strict';
// dns.lookup()

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateOneOf,
  validateString,
} = require('../../agent/validate');
const { toASCII } = require('../../web/url/domains');
const { bindCallback } = require('../async/async_binding');
const process = require('../modules/process');
const nodeOptions = require('../process/options');
const { errnoException } = require('../system_error');
const { familyNumber } = require('./arguments');
const binding = require('../../web/net/lookup_binding');

/** @typedef {{address: string, family: number}} Found */

const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
const ALL_HINTS = binding.ADDRCONFIG | binding.ALL | binding.V4MAPPED;
let defaultOrder = nodeOptions.valuesOf('--dns-result-order').at(-1) ?? 'verbatim';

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
  if (typeof options === 'number') {
    validateOneOf(options, 'family', FAMILIES);
    options = { family: options };
  }
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', ['integer', 'object'], options);
  validateNumber(options.hints ?? 0, 'options.hints');
  const hints = options.hints >>> 0;
  if (hints & ~ALL_HINTS) throw invalidArgValue('hints', hints);
  const family = familyNumber(options.family) ?? 0;
  validateOneOf(family, 'options.family', FAMILIES);
  const all = options.all ?? false;
  validateBoolean(all, 'options.all');
  const { verbatim } = options;
  validateBoolean(verbatim ?? true, 'options.verbatim');
  const order =
    options.order ?? (verbatim ? 'verbatim' : verbatim === false ? 'ipv4first' : defaultOrder);
  validateOneOf(order, 'options.order', ORDERS);
  return { family, hints, order, all };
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
  if (hostname) validateString(hostname, 'hostname');
  const { all } = parseOptions(options);
  if (hostname && binding.ipVersion(hostname)) {
    const found = withFamily(hostname);
    return Promise.resolve(all ? [found] : found);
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

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.customArgs'), {
  value: ['address', 'family'],
});

module.exports = {
  getDefaultResultOrder,
  lookup,
  lookupError,
  lookupPromise,
  setDefaultResultOrder,
};
