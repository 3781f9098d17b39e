'use strict';

const { missingFunctions } = require('../../agent/errors');
const { validateBoolean, validateInt32 } = require('../../agent/validate');
const { isIP, normalizeArguments } = require('../net/arguments');
const { BlockList } = require('../net/block_list');
const { defaults } = require('../net/dialer');
const { Server } = require('../net/server');
const { Socket } = require('../net/socket');
const { SocketAddress } = require('../net/socket_address');

/** @param {any[]} args */
function connect(...args) {
  const normalized = normalizeArguments(args);
  const [options] = normalized;
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 */
function createServer(options, listener) {
  return new Server(options, listener);
}

module.exports = {
  ...missingFunctions('net', ['BoundSocket']),
  BlockList,
  Server,
  Socket,
  SocketAddress,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4: (/** @type {unknown} */ text) => isIP(text) === 4,
  isIPv6: (/** @type {unknown} */ text) => isIP(text) === 6,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    validateInt32(value, 'value', 1);
    defaults.attemptTimeout = Math.max(value, 10);
  },
  _normalizeArgs: normalizeArguments,
};
