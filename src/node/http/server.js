'use strict';
// http.Server

const { now } = require('../../agent/agent_binding');
const { outOfRange } = require('../../agent/errors');
const { validateFunction, validateInteger, validateObject } = require('../../agent/validate');
const { captureRejectionSymbol } = require('../modules/events');
const { clearInterval, setInternalTimer } = require('../timers/timers_binding');
const { legacyClass } = require('../util/legacy_class');
const { Server: NetServer } = require('../net/server');
const { IncomingMessage } = require('./incoming_message');
const { parseUniqueHeaders } = require('./outgoing_head');
const { optionalBoolean, takeParsingOptions } = require('./parsing_options');
const { OptimizingConnection, ServerConnection } = require('./server_connection');
const { ServerResponse } = require('./server_response');

/**
 * @param {Record<string, any>} options
 * @param {string} name
 * @param {number} fallback
 * @returns {number}
 */
function amount(options, name, fallback) {
  if (options[name] === undefined) return fallback;
  validateInteger(options[name], name, 0);
  return options[name];
}

/**
 * What the servers of `http` and `https` have in common.
 * @param {any} Base
 * @param {string} connectionEvent by which `Base` gives each socket
 * @param {object} usualOptions
 * @returns {any}
 */
const httpServerOn = (Base, connectionEvent, usualOptions) =>
  class Server extends Base {
    timeout = 0;
    maxHeadersCount = null;
    maxRequestsPerSocket = 0;
    httpAllowHalfOpen = false;
    /** @type {Set<ServerConnection>} */
    #connections = new Set();
    /** @type {any} */
    #stallCheck;

    /**
     * @param {any} [options]
     * @param {Function} [listener]
     */
    constructor(options, listener) {
      if (typeof options === 'function') [options, listener] = [{}, options];
      validateObject((options ??= {}), 'options');
      super({ ...usualOptions, ...options, noDelay: options.noDelay ?? true });

      this.requestTimeout = amount(options, 'requestTimeout', 300_000);
      this.headersTimeout = amount(
        options,
        'headersTimeout',
        Math.min(60_000, this.requestTimeout),
      );
      if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) {
        throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
      }
      this.keepAliveTimeout = amount(options, 'keepAliveTimeout', 5000);
      this.keepAliveTimeoutBuffer = amount(options, 'keepAliveTimeoutBuffer', 1000);
      this.connectionsCheckingInterval = amount(options, 'connectionsCheckingInterval', 30_000);
      takeParsingOptions(this, options);
      this.rejectNonStandardBodyWrites =
        optionalBoolean(options, 'rejectNonStandardBodyWrites') ?? false;
      this.requireHostHeader = optionalBoolean(options, 'requireHostHeader') ?? true;
      this.shouldUpgradeCallback =
        options.shouldUpgradeCallback ?? (() => this.listenerCount('upgrade') > 0);
      validateFunction(this.shouldUpgradeCallback, 'options.shouldUpgradeCallback');
      this._IncomingMessage = options.IncomingMessage ?? IncomingMessage;
      this._ServerResponse = options.ServerResponse ?? ServerResponse;
      this._uniqueHeaders = parseUniqueHeaders(options.uniqueHeaders);

      const Connection = optionalBoolean(options, 'optimizeEmptyRequests')
        ? OptimizingConnection
        : ServerConnection;
      if (listener) this.on('request', listener);
      this.on(connectionEvent, (/** @type {any} */ socket) => {
        new Connection(this, socket, this.#connections);
      });
      this.on('listening', () => this.#watchForStalls());
    }

    #watchForStalls() {
      clearInterval(this.#stallCheck);
      const check = () => {
        const time = now();
        for (const connection of this.#connections) connection.expireIfStalled(time);
      };
      this.#stallCheck = setInternalTimer(check, this.connectionsCheckingInterval, true);
    }

    /** @param {(error?: Error) => void} [callback] */
    close(callback) {
      this.closeIdleConnections();
      clearInterval(this.#stallCheck);
      return super.close(callback);
    }

    /**
     * With `captureRejections`: a request whose listener fails gets a 500, if it is not too late.
     * @param {Error} error
     * @param {string} event
     * @param {any[]} args
     */
    [captureRejectionSymbol](error, event, ...args) {
      if (event !== 'request') return super[captureRejectionSymbol](error, event, ...args);
      const [, response] = args;
      if (response.headersSent) return response.destroy();
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.statusCode = 500;
      return response.end('Internal Server Error');
    }

    closeAllConnections() {
      for (const { socket } of this.#connections) socket.destroy();
    }

    closeIdleConnections() {
      for (const { socket, isIdle } of this.#connections) if (isIdle) socket.destroy();
    }

    /**
     * @param {number} duration
     * @param {Function} [callback]
     */
    setTimeout(duration, callback) {
      this.timeout = duration;
      if (callback) this.on('timeout', callback);
      return this;
    }
  };

const Server = legacyClass(httpServerOn(NetServer, 'connection', { allowHalfOpen: true }));

module.exports = { Server, httpServerOn };
