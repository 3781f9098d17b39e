'use strict';
// One connection of an HTTP server. Requests may overlap; responses go out in their order.

const { now } = require('../../agent/agent_binding');
const { codedError } = require('../../agent/errors');
const process = require('../modules/process');
const { kConsumer } = require('../net/handle_stream');
const { serverFinish, serverStart } = require('./diagnostics');
const { MessageReader, connectionReset } = require('./message_reader');
const { createRequestParser } = require('../../web/http/parser_binding');
const { MessageScope } = require('./scope');
const { stopWatchingClose } = require('./server_response');
const STATUS_CODES = require('./status_codes');

/** @type {Record<string, number>} Anything else that goes wrong is a bad request. */
const FAILURE_STATUS = {
  HPE_HEADER_OVERFLOW: 431,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  ERR_HTTP_REQUEST_TIMEOUT: 408,
};

/** With this many responses unfinished, no more is read. */
const PIPELINE_LIMIT = 1024;

function ignore() {}

/** The parser needs bytes. */
function refuseEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

/** @param {any} response */
function closeResponse(response) {
  response._emitClose();
}

class ServerConnection {
  /** @type {{request: any, response: any}[]} Unfinished, and the first has the socket. */
  exchanges = [];
  requestCount = 0;
  isKeptAlive = false;
  /** When the request that is still arriving began; 0 between requests. */
  arrivingSince = now();

  /**
   * @param {any} server
   * @param {any} socket
   * @param {Set<ServerConnection>} connections the server's, which this joins and leaves
   */
  constructor(server, socket, connections) {
    this.server = server;
    this.socket = socket;
    this.connections = connections.add(this);
    this.reader = new MessageReader(socket, createRequestParser, server, this);
    this.reader.refuseExtraHeaders();
    this.scope = new MessageScope(this, 'HTTPINCOMINGMESSAGE');
    /** @type {Record<string, (argument: any) => void>} */
    this.listeners = {
      timeout: () => this.onTimeout(),
      data: (input) => this.scope.run(() => this.reader.read(input)),
      error: (error) => this.onMalformed(error),
      end: () => this.onEnd(),
      close: () => this.onClose(),
      drain: () => this.onDrain(),
    };
    // One for all responses: a closure over each would leave a cycle for the collector.
    const connection = this;
    this.finishListener = /** @this {any} */ function () {
      connection.onResponseFinish(this);
    };
    socket.server = server;
    socket.parser = this.reader;
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    socket[kConsumer] = {
      listener: this.listeners.data,
      read: (/** @type {Buffer} */ input) => this.readInSteps(input, 0),
    };
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const event in this.listeners) socket.on(event, this.listeners[event]);
  }

  get isIdle() {
    return !this.reader.parser.inMessage && (this.socket._httpMessage?.finished ?? true);
  }

  // Requests

  /**
   * Node runs the microtasks after each piece of a body, so the rest of the work is returned there.
   * @param {Buffer} input
   * @param {number} start
   * @returns {Function | undefined}
   */
  readInSteps(input, start) {
    const position = this.scope.run(() => this.reader.readPiece(input, start));
    return position > 0 ? () => this.readInSteps(input, position) : undefined;
  }

  createMessage() {
    return new this.server._IncomingMessage(this.socket);
  }

  /**
   * @param {any} request
   * @param {boolean} keepsAlive
   */
  onHead(request, keepsAlive) {
    const { server, socket } = this;
    if (this.isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.isKeptAlive = false;
    this.requestCount++;

    request.upgrade &&= request.method === 'CONNECT' || !!server.shouldUpgradeCallback(request);
    if (request.upgrade) {
      this.reader.parser.skipBody(true);
      return;
    }
    if (socket.writableNeedDrain || this.exchanges.length >= PIPELINE_LIMIT) {
      socket._paused = true;
      socket.pause();
    }
    this.dispatch(request, this.createResponse(request, keepsAlive));
  }

  /**
   * @param {any} request
   * @param {boolean} keepsAlive
   */
  createResponse(request, keepsAlive) {
    const { server, socket } = this;
    const response = new server._ServerResponse(request, {
      highWaterMark: socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    response.shouldKeepAlive = keepsAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._uniqueHeaders = server._uniqueHeaders;
    if (serverStart._isHeard) serverStart.publish({ request, response, socket, server });
    if (this.exchanges.push({ request, response }) === 1) response.assignSocket(socket);
    response.on('finish', this.finishListener);
    return response;
  }

  /**
   * @param {any} request
   * @param {any} response
   */
  dispatch(request, response) {
    const { server } = this;
    if (request.httpVersion !== '1.1') {
      server.emit('request', request, response);
      return;
    }
    const { host, expect } = request.headers;
    const requestsLeft = (server.maxRequestsPerSocket || Infinity) - this.requestCount;
    response.maxRequestsOnConnectionReached = requestsLeft <= 0;
    if (host === undefined && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (requestsLeft < 0) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (/\b100-continue\b/i.test(expect)) {
      response._expect_continue = true;
      const isChecked = server.listenerCount('checkContinue') > 0;
      if (!isChecked) response.writeContinue();
      server.emit(isChecked ? 'checkContinue' : 'request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      response.writeHead(417).end();
    }
  }

  onComplete() {
    this.arrivingSince = 0;
  }

  /** The clock is only read for a request that does not arrive in one piece. */
  onInputUsed() {
    if (this.arrivingSince === 0 && this.reader.parser.inMessage) this.arrivingSince = now();
  }

  /**
   * @param {any} request
   * @param {Buffer} rest
   */
  onUpgrade(request, rest) {
    const { socket } = this;
    for (const event in this.listeners) socket.removeListener(event, this.listeners[event]);
    stopWatchingClose(socket);
    this.leave();
    delete socket.setEncoding;
    socket.readableFlowing = null;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.server.emit(event, request, socket, rest)) socket.destroy();
  }

  // Responses

  /** @param {any} request one whose response may be unfinished */
  responseTo(request) {
    return this.exchanges.find((exchange) => exchange.request === request)?.response;
  }

  /** @param {any} response */
  onResponseFinish(response) {
    const { server, socket, exchanges } = this;
    const request = exchanges[0]?.response === response ? exchanges.shift()?.request : response.req;
    if (serverFinish._isHeard) serverFinish.publish({ request, response, socket, server });
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    response.detachSocket(socket);
    process.nextTick(closeResponse, response);

    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (exchanges.length > 0) {
      exchanges[0].response.assignSocket(socket);
    } else if (server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
      this.isKeptAlive = true;
    }
    if (socket._paused) this.resumeIfCaughtUp();
  }

  onDrain() {
    if (this.socket._paused) this.resumeIfCaughtUp();
    this.socket._httpMessage?._drained();
  }

  resumeIfCaughtUp() {
    const { socket } = this;
    if (socket.writableNeedDrain || this.exchanges.length >= PIPELINE_LIMIT) return;
    socket._paused = false;
    socket.resume();
  }

  // Endings

  /** @param {number} time */
  expireIfStalled(time) {
    if (this.arrivingSince === 0) return;
    const { headersTimeout, requestTimeout } = this.server;
    const isInBody = this.reader.incoming?.complete === false;
    const limit = (!isInBody && headersTimeout) || requestTimeout;
    if (!limit || time - this.arrivingSince <= limit) return;
    this.arrivingSince = 0;
    this.onMalformed(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  onTimeout() {
    const { socket } = this;
    const request = this.reader.incoming;
    const heard = [request?.complete ? null : request, socket._httpMessage, this.server].map(
      (target) => target?.emit('timeout', socket),
    );
    if (!heard.includes(true)) socket.destroy();
  }

  /** @param {Error & {code?: string}} error the parser's, or the socket's */
  onMalformed(error) {
    const { socket } = this;
    socket.removeListener('error', this.listeners.error).removeListener('error', ignore);
    socket.on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = FAILURE_STATUS[error.code ?? ''] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  onEnd() {
    const error = this.reader.finish();
    const last = this.exchanges.at(-1);
    if (error) this.onMalformed(error);
    else if (last && this.server.httpAllowHalfOpen) last.response._last = true;
    else this.socket.end();
  }

  onClose() {
    this.leave();
    const exchanges = this.exchanges.splice(0);
    for (const { request } of exchanges) request.destroy(connectionReset('aborted'));
    for (const { response } of exchanges.slice(1)) response.destroy(connectionReset('aborted'));
  }

  /** Another process has the connection now, so no 'close' will come. */
  onSocketSent() {
    this.leave();
    this.socket._httpMessage?.detachSocket(this.socket);
  }

  leave() {
    this.reader.stopped = true;
    this.socket.parser = this.socket[kConsumer] = null;
    this.connections.delete(this);
    this.scope.destroy();
  }
}

/** For `optimizeEmptyRequests`: a request that announces no body is over before it is emitted. */
class OptimizingConnection extends ServerConnection {
  /**
   * @param {any} request
   * @param {any} response
   */
  dispatch(request, response) {
    if (!this.reader.parser.announcesBody) request._skipStream();
    super.dispatch(request, response);
  }
}

module.exports = { OptimizingConnection, ServerConnection };
