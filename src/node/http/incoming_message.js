'use strict';
// A request as a server reads it, or a response as a client does.

const process = require('../modules/process');
const { Readable, finished } = require('../modules/stream');
const { legacyBase, legacyClass } = require('../util/legacy_class');
const { groupHeaders } = require('./headers');
const { mergeHeaders } = require('./headers_binding');

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket?.readable && !socket._paused) socket.resume();
}

class IncomingMessage extends legacyBase(Readable) {
  httpVersion = null;
  httpVersionMajor = null;
  httpVersionMinor = null;
  method = null;
  statusCode = null;
  statusMessage = null;
  upgrade = null;

  /** @param {any} socket */
  constructor(socket) {
    super(socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
    // No reading ahead, so that `_consuming` tells whether the script itself has read.
    this._readableState.readingMore = true;
    this.socket = this.client = socket;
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
    this.removeAllListeners('data');
    if (this.complete && this.readableLength === 0 && !this.destroyed) this.read(0);
    else this.resume();
  }

  /**
   * @param {Error | null} error
   * @param {(error?: Error | null) => void} callback
   */
  _destroy(error, callback) {
    /** @param {Error | null} reason only emitted if somebody listens */
    const conclude = (reason) => callback(this.listenerCount('error') > 0 ? reason : null);

    if (this.readableEnded && this.complete) {
      if (error) process.nextTick(conclude, error);
      else callback();
      return;
    }
    this.aborted = true;
    this.emit('aborted');
    if (!this.socket || this.socket.destroyed) {
      process.nextTick(conclude, error);
      return;
    }
    this.socket.destroy(error);
    const stopWatching = finished(this.socket, (/** @type {any} */ failure) => {
      stopWatching();
      const isOwn = !failure || failure.code === 'ERR_STREAM_PREMATURE_CLOSE';
      process.nextTick(conclude, isOwn ? error : failure);
    });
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
