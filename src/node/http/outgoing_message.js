'use strict';
// A request as a client writes it, or a response as a server does. What is written before the
// message has its socket waits in `outputData`.

const { isUint8Array } = require('../../agent/brands');
const { codedError, invalidArgType } = require('../../agent/errors');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { getDefaultHighWaterMark } = require('../modules/stream');
const { legacyClass } = require('../util/legacy_class');
const { codes } = require('../stream/errors');
const { formatHeaders } = require('./head_binding');
const { headerEntries, validateContent, validateHeaderName } = require('./headers');
const { OutgoingHead } = require('./outgoing_head');

/**
 * @typedef {(error?: Error | null) => void} Callback
 * @typedef {string | Uint8Array} Chunk
 */

/** @param {unknown} chunk */
function validateChunk(chunk) {
  if (typeof chunk === 'string' || isUint8Array(chunk)) return;
  if (chunk === null) throw new codes.ERR_STREAM_NULL_VALUES();
  throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

/**
 * @param {Chunk} chunk
 * @param {BufferEncoding} [encoding]
 */
function sizeOf(chunk, encoding) {
  return typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.length;
}

/**
 * @param {any} message
 * @param {Callback} [callback]
 */
function refuseWrite(message, callback) {
  const error = message.finished
    ? new codes.ERR_STREAM_WRITE_AFTER_END()
    : new codes.ERR_STREAM_DESTROYED('write');
  process.nextTick(() => {
    callback?.(error);
    if (!message.destroyed) message.emit('error', error);
  });
}

/**
 * @param {any} message
 * @param {number} size of what is being written
 * @param {boolean} isLast
 */
function checkContentLength(message, size, isLast) {
  const expected = message._contentLength;
  const total = (message._bodySize ?? 0) + size;
  const applies = expected !== null && message._hasBody && !message.chunkedEncoding;
  if (applies && (isLast ? total !== expected : total > expected)) {
    const text =
      `Response body's content-length of ${total} byte(s) does not match ` +
      `the content-length of ${expected} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message._bodySize = total;
}

/**
 * @param {any} message
 * @param {Chunk} chunk
 * @param {BufferEncoding} [encoding]
 * @param {Callback} [callback]
 * @returns {boolean}
 */
function sendBody(message, chunk, encoding, callback) {
  if (!message.chunkedEncoding || chunk.length === 0)
    return message._send(chunk, encoding, callback);
  // The head, which is Latin-1, may go with the size.
  const size = `${sizeOf(chunk, encoding).toString(16)}\r\n`;
  message._send(size, message._headerSent ? undefined : 'latin1');
  message._send(chunk, encoding);
  return message._send('\r\n', undefined, callback);
}

/** @param {any} message */
function refuseBodyIfAsked(message) {
  if (!message._rejectsBodyWrites) return;
  const text = 'Adding content for this request method or response status is not allowed.';
  throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
}

/** @param {any} socket */
function uncork(socket) {
  socket.uncork();
}

class OutgoingMessage extends OutgoingHead {
  /** @param {{highWaterMark?: number, rejectNonStandardBodyWrites?: boolean}} [options] */
  constructor(options) {
    super();
    /** @type {any} */
    this.socket = null;
    /** @type {{data: Chunk, encoding?: BufferEncoding, callback?: Callback}[]} */
    this.outputData = [];
    this.outputSize = 0;
    /** @type {Error | null | undefined} */
    this.errored = null;
    this.writable = true;
    this.finished = this.destroyed = this.strictContentLength = false;
    this._headerSent = this._closed = this._needDrain = this._isFlushed = false;
    /** @type {Callback[] | null} */
    this._endCallbacks = null;
    this._trailer = '';
    this._highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark(false);
    this._rejectsBodyWrites = options?.rejectNonStandardBodyWrites;
  }

  /**
   * @param {Chunk} chunk
   * @param {any} [encoding]
   * @param {Callback} [callback]
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    validateChunk(chunk);
    if (this.finished || this.destroyed) {
      refuseWrite(this, callback);
      return false;
    }
    if (!this._header) this._implicitHeader();
    if (this.strictContentLength) checkContentLength(this, sizeOf(chunk, encoding), false);
    if (!this._hasBody) {
      refuseBodyIfAsked(this);
      process.nextTick(() => callback?.());
      return true;
    }
    // The writes of one tick go out together.
    if (this.socket && !this.socket.writableCorked) {
      this.socket.cork();
      process.nextTick(uncork, this.socket);
    }
    const hasRoom = sendBody(this, chunk, encoding, callback);
    if (!hasRoom) this._needDrain = true;
    return hasRoom;
  }

  /**
   * @param {any} [chunk]
   * @param {any} [encoding]
   * @param {Callback} [callback]
   */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    if (this.finished) {
      if (chunk) refuseWrite(this, callback);
      else if (this.writableFinished) callback?.(new codes.ERR_STREAM_ALREADY_FINISHED('end'));
      else if (this._endFailure) callback?.(this._endFailure);
      else if (callback) (this._endCallbacks ??= []).push(callback);
      return this;
    }
    chunk ||= '';
    validateChunk(chunk);
    if (!this._header) {
      this._contentLength = sizeOf(chunk, encoding);
      this._implicitHeader();
    }
    if (this.strictContentLength) checkContentLength(this, sizeOf(chunk, encoding), true);
    if (chunk && !this._hasBody) refuseBodyIfAsked(this);
    if (callback) this._endCallbacks = [callback];
    this._sendLast(this._hasBody ? chunk : '', encoding);
    this.finished = true;
    if (this.outputData.length === 0 && this.socket?._httpMessage === this) this.emit('prefinish');
    return this;
  }

  /**
   * @param {Chunk} chunk
   * @param {BufferEncoding} [encoding]
   */
  _sendLast(chunk, encoding) {
    const { socket } = this;
    /** @type {Callback} */
    const finish = (error) => {
      const failure = error ?? this.errored ?? this.socket?.errored ?? null;
      this._isFlushed = !failure && !this.socket?._hadError;
      if (failure) this._endFailure = failure;
      this._endCallbacks?.splice(0).forEach((callback) => callback(failure));
      if (this._isFlushed) this.emit('finish');
    };
    const isChunked = this.chunkedEncoding && this._hasBody;
    if (isChunked || typeof chunk !== 'string') socket?.cork();
    if (isChunked) {
      if (chunk.length > 0) sendBody(this, chunk, encoding);
      this._send(`0\r\n${this._trailer}\r\n`, 'latin1', finish);
    } else if (chunk.length > 0 || !this._headerSent || this.writableLength > 0) {
      this._send(chunk, chunk === '' ? 'latin1' : encoding, finish);
    } else {
      process.nextTick(finish);
    }
    for (let corks = socket?.writableCorked ?? 0; corks > 0; corks--) socket.uncork();
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('', 'latin1');
  }

  /** @param {any} trailers */
  addTrailers(trailers) {
    if (trailers === undefined || trailers === null)
      throw new TypeError('Cannot convert undefined or null to object');
    const entries = headerEntries(trailers);
    for (const [name, value] of entries) {
      validateHeaderName(name, 'Trailer name');
      validateContent(value, 'trailer content', name, this);
    }
    this._trailer = formatHeaders(entries, this._uniqueHeaders);
  }

  _implicitHeader() {
    throw new codes.ERR_METHOD_NOT_IMPLEMENTED('_implicitHeader()');
  }

  /**
   * Sends the head first, if that is still to do.
   * @param {Chunk} data
   * @param {BufferEncoding} [encoding]
   * @param {Callback} [callback]
   */
  _send(data, encoding, callback) {
    if (!this._headerSent && this._header) {
      this._headerSent = true;
      const isPlain = !encoding || encoding === 'utf8' || encoding === 'latin1';
      if (typeof data === 'string' && isPlain) data = this._header + data;
      else this._writeRaw(this._header, 'latin1');
    }
    return this._writeRaw(data, encoding, callback);
  }

  /**
   * @param {Chunk} data
   * @param {BufferEncoding} [encoding]
   * @param {Callback} [callback]
   * @returns {boolean}
   */
  _writeRaw(data, encoding, callback) {
    const { socket } = this;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length > 0) this._sendWaiting();
      return socket.write(data, encoding, callback);
    }
    if (socket?.destroyed) return false;
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    return this.outputSize < this._highWaterMark;
  }

  _sendWaiting() {
    const { socket, outputData } = this;
    this.outputData = [];
    this.outputSize = 0;
    socket.cork();
    for (const { data, encoding, callback } of outputData) socket.write(data, encoding, callback);
    socket.uncork();
  }

  /** The message has been given its socket. */
  _flush() {
    const hasNews = this.outputData.length > 0 || this.finished || this._needDrain;
    if (!hasNews || !this.socket?.writable) return;
    if (this.outputData.length > 0) this._sendWaiting();
    if (this.finished) this.emit('prefinish');
    else if (!this.socket.writableNeedDrain) this._drained();
  }

  _drained() {
    if (this.finished || !this._needDrain) return;
    this._needDrain = false;
    this.emit('drain');
  }

  _emitClose() {
    if (this._closed) return;
    this.destroyed = this._closed = true;
    this.emit('close');
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    if (this.socket) this.socket.destroy(error);
    else process.nextTick(() => this._emitClose());
    return this;
  }

  /**
   * @param {number} duration
   * @param {() => void} [callback]
   */
  setTimeout(duration, callback) {
    if (callback) this.on('timeout', callback);
    this._withSocket((socket) => socket.setTimeout(duration));
    return this;
  }

  /** @param {(socket: any) => void} action */
  _withSocket(action) {
    if (this.socket) action(this.socket);
    else this.once('socket', action);
  }

  cork() {
    this.socket?.cork();
  }

  uncork() {
    this.socket?.uncork();
  }

  pipe() {
    this.emit('error', new codes.ERR_STREAM_CANNOT_PIPE());
  }

  /** @param {Error} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get closed() {
    return this._closed;
  }

  get writableCorked() {
    return this.socket?.writableCorked ?? 0;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this._isFlushed;
  }

  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this._highWaterMark;
  }

  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  }

  get writableNeedDrain() {
    return this._needDrain && !this.destroyed && !this.finished;
  }

  get writableObjectMode() {
    return false;
  }
}

module.exports = { OutgoingMessage: legacyClass(OutgoingMessage) };
