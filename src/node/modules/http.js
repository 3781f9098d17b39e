'use strict';

const { missingFunctions } = require('../../agent/errors');
const { validateInteger } = require('../../agent/validate');
const { withLazy } = require('../util/lazy');
const { Agent, shared } = require('../http/agent');
const { ClientRequest } = require('../http/client_request');
const { validateHeaderName, validateHeaderValue } = require('../http/headers');
const { IncomingMessage } = require('../http/incoming_message');
const { OutgoingMessage } = require('../http/outgoing_message');
const { MAX_HEADER_SIZE } = require('../http/parsing_options');
const { methodNames } = require('../../web/http/parser_binding');
const { Server } = require('../http/server');
const { ServerResponse } = require('../http/server_response');
const STATUS_CODES = require('../http/status_codes');

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 */
function createServer(options, listener) {
  return new Server(options, listener);
}

/** @param {any[]} args */
function request(...args) {
  return new ClientRequest(...args);
}

/** @param {any[]} args */
function get(...args) {
  return request(...args).end();
}

/**
 * A parser is freed with its connection, so the idle ones are within any limit.
 * @param {number} max
 */
function setMaxIdleHTTPParsers(max) {
  validateInteger(max, 'max', 1);
}

module.exports = {
  METHODS: methodNames.trim().split(' ').sort(),
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer,
  get,
  request,
  setMaxIdleHTTPParsers,
  validateHeaderName,
  validateHeaderValue,
  ...missingFunctions('http', ['setGlobalProxyFromEnv']),
  maxHeaderSize: MAX_HEADER_SIZE,
  get globalAgent() {
    return shared.globalAgent;
  },
  set globalAgent(agent) {
    shared.globalAgent = agent;
  },
};

withLazy(module.exports, {
  CloseEvent: () => require('../../web/websocket/websocket').CloseEvent,
  MessageEvent: () => require('../../web/messaging/messaging_binding').MessageEvent,
  WebSocket: () => require('../../web/websocket/websocket').WebSocket,
});
