'use strict';
// A client's request while it has a socket: from reading the response to handing the socket back.

const process = require('../modules/process');
const { clientFinish } = require('./diagnostics');
const { IncomingMessage } = require('./incoming_message');
const { MessageReader, connectionReset } = require('./message_reader');
const { createResponseParser } = require('../../web/http/parser_binding');

/** @param {any} response */
function isInterim({ statusCode }) {
  return statusCode < 200 && statusCode !== 101;
}

class ClientExchange {
  /**
   * Only errors are heard until start().
   * @param {any} request
   * @param {any} socket
   * @param {import('./scope').MessageScope} scope the request's
   */
  constructor(request, socket, scope) {
    this.request = request;
    this.socket = socket;
    this.reader = new MessageReader(socket, createResponseParser, request, this);
    /** @type {Record<string, (argument: any) => void>} */
    this.listeners = {
      error: (error) => scope.run(() => this.onError(error)),
      data: (input) => scope.run(() => this.reader.read(input)),
      end: () => scope.run(() => this.onEnd()),
      close: () => scope.run(() => this.onClose()),
      drain: () => scope.run(() => request._drained()),
      timeout: () => scope.run(() => request.res.emit('timeout')),
    };
    socket._httpMessage = request;
    this.listen(['error']);
  }

  start() {
    const { request, socket } = this;
    request.socket = socket;
    this.listen(['data', 'end', 'close', 'drain']);
    if (request.timeout !== undefined || request.agent?.options?.timeout) request._forwardTimeout();
    request.emit('socket', socket);
    request._flush();
  }

  /** @param {string[]} events */
  listen(events) {
    for (const event of events) this.socket.on(event, this.listeners[event]);
  }

  stopListening(events = Object.keys(this.listeners)) {
    for (const event of events) this.socket.removeListener(event, this.listeners[event]);
  }

  // The response

  createMessage() {
    return new IncomingMessage(this.socket);
  }

  /**
   * @param {any} response
   * @param {boolean} keepsAlive
   */
  onHead(response, keepsAlive) {
    const { request, reader } = this;
    if (request.res) {
      // Nothing was asked that this could answer.
      reader.stopped = true;
      this.socket.destroy();
    } else if (response.upgrade || request.method === 'CONNECT') {
      response.upgrade = true;
      request.res = response;
      reader.parser.skipBody(true);
    } else if (isInterim(response)) {
      reader.parser.skipBody(false);
      this.announceInterim(response);
    } else {
      request.shouldKeepAlive &&= keepsAlive;
      if (request.method === 'HEAD' || response.statusCode === 304) reader.parser.skipBody(false);
      this.announce(response);
    }
  }

  /** @param {any} response */
  announceInterim(response) {
    const { statusCode, statusMessage, headers, rawHeaders } = response;
    const { httpVersion, httpVersionMajor, httpVersionMinor } = response;
    const version = { httpVersion, httpVersionMajor, httpVersionMinor };
    if (statusCode === 100) this.request.emit('continue');
    this.request.emit('information', {
      statusCode,
      statusMessage,
      ...version,
      headers,
      rawHeaders,
    });
  }

  /** @param {any} response */
  announce(response) {
    const { request } = this;
    request.res = response;
    response.req = request;
    clientFinish.publish({ request, response });
    response.on('end', () => this.onResponseEnd());
    this.listen(['timeout']);
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  onInputUsed() {
    if (this.request.res?.complete) this.stopListening(['data', 'end']);
  }

  /**
   * @param {any} response
   * @param {Buffer} rest
   */
  onUpgrade(response, rest) {
    const { request, socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.reader.stopped = true;
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    this.stopListening();
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    socket._httpMessage = socket.parser = null;
    socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    request._emitClose();
  }

  onResponseEnd() {
    const { request, socket } = this;
    request._ended = true;
    this.stopListening(['timeout']);
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    if (!request.shouldKeepAlive) {
      if (socket.writable) socket[socket.destroySoon ? 'destroySoon' : 'end']();
    } else if (!request.writableFinished) {
      request.once('finish', () => request.destroyed || this.handBack());
    } else if (!request.res.aborted) {
      this.handBack();
    }
  }

  /** The agent hears of it a tick later, when every listener for 'end' has run. */
  handBack() {
    const { request, socket } = this;
    if (request.timeoutCb) socket.setTimeout(0);
    this.stopListening();
    socket.parser = null;
    request.destroyed = true;
    request.timeoutCb = request.res.socket = null;
    process.nextTick(() => {
      request._emitClose();
      socket.emit('free');
    });
  }

  // Endings

  /** @param {Error} error */
  report(error) {
    this.socket._hadError = true;
    this.request._emitError(error);
  }

  reportIfUnanswered() {
    if (!this.request.res && !this.socket._hadError) this.report(connectionReset('socket hang up'));
  }

  /** @param {Error} error */
  onMalformed(error) {
    this.reader.stopped = true;
    this.stopListening(['data', 'end']);
    this.socket.destroy();
    this.report(error);
  }

  /** @param {Error} error */
  onError(error) {
    this.report(error);
    this.reader.finish();
    this.socket.destroy();
  }

  onEnd() {
    this.reportIfUnanswered();
    this.reader.finish();
    this.socket.destroy();
  }

  onClose() {
    const { request } = this;
    request.destroyed = true;
    if (request.res?.complete === false) request.res.destroy(connectionReset('aborted'));
    this.reportIfUnanswered();
    request._emitClose();
    request.outputData = [];
    this.reader.stopped = true;
  }
}

module.exports = { ClientExchange };
