'use strict';
// tls.connect(): a socket that verifies its server.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateFunction, validateNumber } = require('../../agent/validate');
const { disconnectedError } = require('../../web/tls/connection');
const { isIP, normalizeArguments } = require('../net/arguments');
const { TLSSocket } = require('./socket');
const { verifiesByDefault } = require('./verification');

/** @typedef {import('../net/arguments').Options} Options */

/**
 * As net.connect() takes them, and then perhaps more options.
 * @param {any[]} args
 * @returns {[Options, (() => void) | null]}
 */
function parseArguments(args) {
  const [first, callback] = normalizeArguments(args);
  const more = args.slice(1, 3).find((each) => typeof each === 'object');
  const { checkServerIdentity } = require('../modules/tls'); // which scripts may replace
  const usual = { checkServerIdentity, minDHSize: 1024, rejectUnauthorized: verifiesByDefault() };
  return [{ ...usual, ...first, ...more, isServer: false }, callback];
}

/** @param {any} socket @param {Options} options */
function verify(socket, options) {
  const { type, size } = socket.getEphemeralKeyInfo() ?? {};
  if (type === 'DH' && size < options.minDHSize) {
    const message = `DH parameter size ${size} is less than ${options.minDHSize}`;
    return socket.destroy(codedError(Error, 'ERR_TLS_DH_PARAM_SIZE', message));
  }
  const name = options.servername || options.host || options.socket?._host || 'localhost';
  const fault =
    socket.ssl.verifyError() ?? options.checkServerIdentity(name, socket.getPeerCertificate(true));
  socket.authorized = !fault;
  if (fault) socket.authorizationError = fault.code || fault.message;
  if (fault && options.rejectUnauthorized !== false) return socket.destroy(fault);
  socket.secureConnecting = false;
  socket.emit('secureConnect');
}

/** @param {any[]} args */
function connect(...args) {
  const [options, callback] = parseArguments(args);
  const { servername, path, host, port, localAddress } = options;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (servername && isIP(servername)) {
    const reason = 'Setting the TLS ServerName to an IP address is not permitted.';
    throw invalidArgValue('options.servername', servername, reason);
  }
  const socket = new TLSSocket(options.socket, options);
  if (servername) socket.setServername(servername);
  if (callback) socket.once('secureConnect', callback);

  function onEnd() {
    socket._hadError = true;
    socket.destroy(Object.assign(disconnectedError(), { path, host, port, localAddress }));
  }
  socket.prependListener('end', onEnd);
  socket.once('secure', () => {
    socket.removeListener('end', onEnd);
    try {
      verify(socket, options);
    } catch (error) {
      if (socket.secureConnecting) socket.destroy(); // a check that throws has not passed
      throw error;
    }
  });

  if (options.socket) {
    socket._start();
  } else {
    if (options.timeout) socket.setTimeout(options.timeout);
    socket.connect(options, socket._start);
  }
  return socket;
}

module.exports = { connect };
