'use strict';
// ALPN, by which a client and a server agree on the protocol that they will speak.

const { codedError, invalidArgValue } = require('../../agent/errors');
const { encodeProtocols } = require('../../web/tls/connection');
const { Buffer } = require('../modules/buffer');

/** @typedef {import('../net/arguments').Options} Options */

/** The lengths and types that come before the names, in the extensions of a client's hello. */
const PROTOCOLS_HEAD_SIZE = 2;
const NAME_HEAD_SIZE = 5;

/**
 * @param {any} protocols names, or bytes that have each name after its length
 * @param {Options} target gets the bytes as `ALPNProtocols`
 */
function convertALPNProtocols(protocols, target) {
  const bytes = Array.isArray(protocols) ? encodeProtocols(protocols) : protocols;
  if (!ArrayBuffer.isView(bytes)) return;
  const list = Buffer.from(require('../../web/encoding/bytes').bytesOf(bytes));
  let end = 0;
  while (list[end] > 0) end += list[end] + 1;
  if (end !== list.length) {
    throw invalidArgValue('ALPNProtocols', protocols, 'has a name that is empty or cut short');
  }
  target.ALPNProtocols = list;
}

/** @param {Options} options */
function validateProtocolOptions({ ALPNCallback, ALPNProtocols }) {
  if (!ALPNCallback) return;
  if (ALPNProtocols) {
    const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
  }
  require('../../agent/validate').validateFunction(ALPNCallback, 'options.ALPNCallback');
}

/**
 * Has a server's `ALPNCallback` choose. If it chooses nothing, the handshake fails.
 * @param {any} socket
 * @param {import('../../web/tls/tls_binding').Session} session
 */
function chooseProtocol(socket, session) {
  const offer = Buffer.from(session.offeredProtocols);
  const protocols = [];
  for (let at = PROTOCOLS_HEAD_SIZE; at < offer.length; at += offer[at] + 1) {
    protocols.push(offer.toString('utf8', at + 1, at + 1 + offer[at]));
  }
  const servername = Buffer.from(session.offeredName).toString('latin1', NAME_HEAD_SIZE) || false;
  const chosen = socket._tlsOptions.ALPNCallback.call(socket, { servername, protocols });
  if (chosen === undefined) return;
  if (!protocols.includes(chosen)) {
    const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
  }
  session.setProtocols(encodeProtocols([chosen]));
}

module.exports = { chooseProtocol, convertALPNProtocols, validateProtocolOptions };
