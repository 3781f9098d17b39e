'use strict';
// The arguments of listen(), connect() and setTimeout().

const { codedError, describeValue, invalidArgType, outOfRange } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');
const { ipVersion } = require('../../web/net/lookup_binding');

/** @typedef {Record<string, any>} Options */

const LONGEST_TIMEOUT = 2 ** 31 - 1;
const NORMALIZED = Symbol('normalizedArgs');

/** @param {unknown} value a string of digits is a port */
function isPath(value) {
  return typeof value === 'string' && !(Number(value) >= 0);
}

/** @param {any[]} args */
function optionsAmong(args) {
  const [first, second] = args;
  if (args.length === 0) return {};
  if (typeof first === 'object' && first !== null) return first;
  if (isPath(first)) return { path: first };
  return typeof second === 'string' ? { port: first, host: second } : { port: first };
}

/**
 * `(options)`, `(path)` or `(port, host)`, and then perhaps a callback. The result may be passed on
 * as the only argument, which is the form that packages expect when they wrap `socket.connect`.
 * @param {any[]} args
 * @returns {[Options, (() => void) | null]}
 */
function normalizeArguments(args) {
  if (args[0]?.[NORMALIZED]) return args[0];
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : null;
  /** @type {[Options, (() => void) | null]} */
  const pair = [optionsAmong(args), callback];
  return Object.assign(pair, { [NORMALIZED]: true });
}

/**
 * @param {unknown} port
 * @param {string} name
 */
function parsePort(port, name) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = isNumeric ? Number(port) : NaN;
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  const message = `${name} should be >= 0 and < 65536. Received ${describeValue(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/**
 * @param {number} duration
 * @param {string} name
 */
function parseTimeout(duration, name) {
  if (typeof duration === 'number' && duration >= 0 && duration <= LONGEST_TIMEOUT) return duration;
  validateNumber(duration, name);
  if (!(duration >= 0 && duration < Infinity)) {
    throw outOfRange(name, 'a non-negative finite number', duration);
  }
  const warning = `${duration} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT}.`;
  require('../modules/process').emitWarning(warning, 'TimeoutOverflowWarning');
  return LONGEST_TIMEOUT;
}

/** @param {unknown} text */
function isIP(text) {
  const address = `${text}`;
  return /%(?![a-z\d.:-]+$)/i.test(address) ? 0 : ipVersion(address);
}

/** @param {any} family a number, or its name */
function familyNumber(family) {
  return family === 'IPv4' ? 4 : family === 'IPv6' ? 6 : family;
}

/**
 * The options that sockets and servers both have.
 * @param {Options} options
 */
function validateCommonOptions({ blockList, keepAliveInitialDelay = 0 }) {
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (blockList && !require('./block_list').BlockList.isBlockList(blockList)) {
    throw invalidArgType('options.blockList', 'net.BlockList', blockList);
  }
}

module.exports = {
  familyNumber,
  isIP,
  isPath,
  normalizeArguments,
  parsePort,
  parseTimeout,
  validateCommonOptions,
};
