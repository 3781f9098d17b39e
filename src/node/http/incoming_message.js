'use strict';
// A request as a server reads it, or a response as a client does.

const process = require('../modules/process');
const { Readable, finished } = require('../modules/stream');
const { legacyBase, legacyClass } = require('../util/legacy_class');
const { groupHeaders } = require('./headers');
const { mergeHeaders } = require('./headers_binding');

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket && !socket.readableFlowing && socket.readable && !socket._paused) socket.resume();
}

/**
 * @param {any} message
 * @param {Error | null} reason only emitted if somebody listens
 * @param {(error?: Error | null) => void} callback
 */
function reportDestroyed(message, reason, callback) {
  callback(message.listenerCount('error') > 0 ? reason : null);
}

/**
 * A message that is destroyed before its end takes the connection with it.
 * @param {any} message
 * @param {Error | null} error
 * @param {(error?: Error | null) => void} callback
 */
function abort(message, error, callback) {
  message.aborted = true;
  message.emit('aborted');
  if (!message.socket || message.socket.destroyed) {
    process.nextTick(reportDestroyed, message, error, callback);
    return;
  }
  message.socket.destroy(error);
  const stopWatching = finished(message.socket, (/** @type {any} */ failure) => {
    stopWatching();
    const isOwn = !failure || failure.code === 'ERR_STREAM_PREMATURE_CLOSE';
    process.nextTick(reportDestroyed, message, isOwn ? error : failure, callback);
  });
}

class IncomingMessage extends legacyBase(Readable) {
  /** @param {any} socket */
  constructor(socket) {
    super(socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
    // No reading ahead, so that `_consuming` tells whether the script itself has read.
    this._readableState.readingMore = true;
    this.socket = this.client = socket;
    /** @type {any} Until the parser has read the head. */
    const unknown = null;
    this.httpVersion = this.httpVersionMajor = this.httpVersionMinor = this.upgrade = unknown;
    this.method = this.statusCode = this.statusMessage = unknown;
    this.url = '';
    /** @type {string[]} */
    this.rawHeaders = [];
    /** @type {string[]} */
    this.rawTrailers = [];
    this.joinDuplicateHeaders = false;
    this.complete = this.aborted = this._consuming = this._dumped = false;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get signal() {
    return require('./message_signal').signalOf(this);
  }

  /**
   * @param {number} duration
   * @param {() => void} [callback]
   */
  setTimeout(duration, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(duration);
    return this;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeSocket(this.socket);
  }

  /** Throws away the rest of the body. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    if (this._events.data) this.removeAllListeners('data');
    const state = this._readableState;
    if (this.complete && state.length === 0 && !state.destroyed) this.read(0);
    else this.resume();
  }

  /** Leaves the stream as it would be after its 'close', without any event. */
  _skipStream() {
    const state = this._readableState;
    this._dumped = state.ended = state.endEmitted = true;
    state.destroyed = state.closed = state.closeEmitted = true;
  }

  /**
   * @param {Error | null} error
   * @param {(error?: Error | null) => void} callback
   */
  _destroy(error, callback) {
    if (!this.complete || !this._readableState.endEmitted) abort(this, error, callback);
    else if (error) process.nextTick(reportDestroyed, this, error, callback);
    else callback();
  }
}

/**
 * A property that is worked out when it is first read, and may be replaced.
 * @param {string} name
 * @param {'rawHeaders' | 'rawTrailers'} source
 * @param {(raw: string[], joinAll: boolean) => object} build
 */
function defineView(name, source, build) {
  const kept = Symbol(name);
  Object.defineProperty(IncomingMessage.prototype, name, {
    get() {
      const isFinal = source === 'rawHeaders' || this.complete;
      const view = this[kept] ?? build(this[source] ?? [], this.joinDuplicateHeaders);
      if (isFinal) this[kept] = view;
      return view;
    },
    set(view) {
      this[kept] = view;
    },
    configurable: true,
  });
}

defineView('headers', 'rawHeaders', mergeHeaders);
defineView('headersDistinct', 'rawHeaders', groupHeaders);
defineView('trailers', 'rawTrailers', mergeHeaders);
defineView('trailersDistinct', 'rawTrailers', groupHeaders);

module.exports = { IncomingMessage: legacyClass(IncomingMessage), resumeSocket };
