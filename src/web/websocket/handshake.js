'use strict';
// The HTTP request that turns a connection into a WebSocket.

const { fillRandom, webHost } = require('../../agent/agent_binding');
const { decode } = require('../encoding/bytes_binding');
const { headerValue, utf8BytesOf } = require('../fetch/support');
const { takeHead } = require('../http/client_connection');
const { HEAD, NEEDS_INPUT, createResponseParser } = require('../http/parser_binding');
const { RequestWriter } = require('../http/request_writer');
const { Dialer, checkPort } = require('../net/dialer');

/**
 * @typedef {import('../net/connection_binding').Connection & {onerror?: Function}} Connection
 * @typedef {import('../fetch/transport').HeaderList} HeaderList
 * @typedef {{connection: Connection, protocol: string, rest: Uint8Array}} Opened
 */

const rules = webHost.networkRules();

/** From RFC 6455. */
const KEY_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';

/**
 * The protocol that the server has chosen. Throws unless it has agreed to all that was asked.
 * @param {import('../fetch/transport').Head} head
 * @param {string} key
 * @param {string[]} protocols
 */
function checkAnswer({ status, headers }, key, protocols) {
  const hash = require('../crypto/digests').hash('sha1', utf8BytesOf(key + KEY_SUFFIX));
  const protocol = headerValue(headers, 'sec-websocket-protocol');
  const isAgreed =
    status === 101 &&
    headerValue(headers, 'upgrade')?.toLowerCase() === 'websocket' &&
    /(^|, *)upgrade *(,|$)/i.test(headerValue(headers, 'connection') ?? '') &&
    headerValue(headers, 'sec-websocket-accept') === decode(hash, 'base64') &&
    headerValue(headers, 'sec-websocket-extensions') === undefined &&
    (protocol === undefined ? protocols.length === 0 : protocols.includes(protocol));
  if (!isAgreed) throw new Error(`The server has not agreed to a WebSocket (status ${status})`);
  return protocol ?? '';
}

/**
 * @param {import('../fetch/transport').URL} url with the scheme `http:` or `https:`
 * @param {string[]} protocols
 * @param {HeaderList} ownHeaders
 * @param {(error: unknown, opened?: Opened) => unknown} callback may return a next step
 * @returns {() => void} cancels it
 */
function shakeHands(url, protocols, ownHeaders, callback) {
  checkPort(url);
  const random = new Uint8Array(16);
  fillRandom(random);
  const key = decode(random, 'base64');
  const settings = { mode: 'websocket', cache: 'no-store' };
  const request = { url, method: 'GET', headers: ownHeaders, body: null, settings };
  const headers = rules.headersFor(request);
  headers.push(['connection', 'upgrade'], ['upgrade', 'websocket']);
  headers.push(['sec-websocket-key', key], ['sec-websocket-version', '13']);
  if (protocols.length > 0) headers.push(['sec-websocket-protocol', protocols.join(', ')]);

  /** @type {Connection | undefined} */
  let connection;
  /** @param {unknown} error */
  function fail(error) {
    connection?.close();
    callback(error);
  }

  const parser = createResponseParser(rules.headLimit, rules.isLenient);
  /** @param {Connection} opened @param {Uint8Array} bytes */
  function receive(opened, bytes) {
    const event = parser.next(bytes, 0);
    if (event === NEEDS_INPUT) return undefined;
    let protocol;
    try {
      if (event !== HEAD) throw require('../http/errors').malformedResponse(parser);
      protocol = checkAnswer(takeHead(parser), key, protocols);
    } catch (error) {
      return fail(error);
    }
    return callback(undefined, {
      connection: opened,
      protocol,
      rest: bytes.subarray(parser.position),
    });
  }

  /** @param {unknown} error @param {Connection} [opened] */
  function onDialed(error, opened) {
    if (!opened) return fail(error);
    connection = opened;
    connection.onread = (bytes) => receive(opened, bytes);
    connection.onend = () => fail(new Error('The connection was closed before it was a WebSocket'));
    connection.onerror = fail;
    connection.readStart();
    new RequestWriter({ ...request, headers }).start(connection, fail);
  }

  const dialer = new Dialer(url, onDialed, { isForMessages: true });
  return () => {
    dialer.cancel();
    connection?.close();
  };
}

module.exports = { shakeHands };
