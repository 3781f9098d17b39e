'use strict';
// http.ServerResponse

const { codedError, invalidArgValue } = require('../../agent/errors');
const { validateInteger, validateObject } = require('../../agent/validate');
const { legacyClass } = require('../util/legacy_class');
const { serverCreated } = require('./diagnostics');
const { formatHeaders } = require('./head_binding');
const { headerEntries, validHeaderEntries, validateContent } = require('./headers');
const { kHeaders, refuseIfSent } = require('./outgoing_head');
const { OutgoingMessage } = require('./outgoing_message');
const { validationOf } = require('./parsing_options');
const STATUS_CODES = require('./status_codes');

/** A target, and then parameters, each of which may have a value. */
const LINK = /^<[^>\r\n]*>(\s*;\s*[^\s;"=]+(=("[^\s;"]*"|[^\s;"]*))?)*$/;

/** @param {unknown} link one, or a list */
function joinLinks(link) {
  const links = [link ?? []].flat();
  if (links.every((each) => typeof each === 'string' && LINK.test(each))) return links.join(', ');
  const reason = 'must be one or more links such as "</style.css>; rel=preload; as=style"';
  throw invalidArgValue('hints', link, reason);
}

/** @param {unknown} code */
function invalidStatus(code) {
  const message = require('../modules/util').format('Invalid status code: %s', code);
  return codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', message);
}

/** @this {any} */
function onSocketClose() {
  this._httpMessage?._emitClose();
}

/** @param {any} socket */
function stopWatchingClose(socket) {
  socket.removeListener('close', onSocketClose);
}

/**
 * A response hears of its socket's end after the listeners that were there before it. Usually the
 * previous response has left the listener in that place.
 * @param {any} socket
 */
function watchClose(socket) {
  const listeners = socket._events?.close;
  if (listeners?.[listeners.length - 1] === onSocketClose) return;
  if (socket.parser) stopWatchingClose(socket);
  socket.on('close', onSocketClose);
}

/**
 * @param {any} response
 * @param {any} headers
 */
function overrideHeaders(response, headers) {
  const entries = headerEntries(headers);
  // A list may repeat a name.
  const isList = Array.isArray(headers);
  if (isList) for (const [name] of entries) response.removeHeader(name);
  for (const [name, value] of entries) response[isList ? 'appendHeader' : 'setHeader'](name, value);
}

class ServerResponse extends OutgoingMessage {
  /**
   * @param {any} request
   * @param {object} [options]
   */
  constructor(request, options) {
    super(options);
    this.req = request;
    this.sendDate = true;
    this._hasBody = request.method !== 'HEAD';
    this._expect_continue = this._sent100 = false;
    if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
      this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
      this.shouldKeepAlive = false;
    }
    if (serverCreated._isHeard) serverCreated.publish({ request, response: this });
  }

  _allowsControls() {
    return validationOf(this.req.socket?.server ?? {}) !== 'strict';
  }

  /**
   * @param {number} statusCode
   * @param {any} [reason]
   * @param {any} [headers]
   */
  writeHead(statusCode, reason, headers) {
    refuseIfSent(this, 'write');
    const code = statusCode | 0;
    if (code < 100 || code > 999) throw invalidStatus(statusCode);
    this.statusCode = code;
    if (typeof reason === 'string') {
      this.statusMessage = reason;
    } else {
      this.statusMessage ||= STATUS_CODES[code] ?? 'unknown';
      headers ??= reason;
    }
    validateContent(this.statusMessage, 'statusMessage');

    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // The client may or may not send the body that it has announced.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    if (headers && this[kHeaders]) overrideHeaders(this, headers);
    const entries = headers && !this[kHeaders] ? validHeaderEntries(headers, this) : undefined;
    this._storeHeader(`HTTP/1.1 ${code} ${this.statusMessage}\r\n`, entries);
    return this;
  }

  _implicitHeader() {
    this.writeHead(Number(this.statusCode));
  }

  /**
   * @param {number} code
   * @param {any} [headers]
   * @param {() => void} [callback]
   */
  writeInformation(code, headers, callback) {
    refuseIfSent(this, 'write');
    validateInteger(code, 'statusCode', 100, 199);
    if (code === 101) throw invalidStatus(code); // That would end HTTP on this connection.
    const lines = formatHeaders(validHeaderEntries(headers, this));
    const head = `HTTP/1.1 ${code} ${STATUS_CODES[code] ?? 'unknown'}\r\n${lines}\r\n`;
    return this._writeRaw(head, 'latin1', callback);
  }

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  }

  /** @param {() => void} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  }

  /**
   * @param {Record<string, any>} hints
   * @param {() => void} [callback]
   */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = joinLinks(link);
    if (links) this.writeInformation(103, { Link: links, ...others }, callback);
  }

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) {
      const message = 'ServerResponse has an already assigned socket';
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', message);
    }
    socket._httpMessage = this;
    watchClose(socket);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  }

  /** @param {any} socket */
  detachSocket(socket) {
    if (!socket.parser) stopWatchingClose(socket); // A server's connection has more responses.
    socket._httpMessage = this.socket = null;
  }
}

Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });

module.exports = { ServerResponse: legacyClass(ServerResponse), stopWatchingClose };
