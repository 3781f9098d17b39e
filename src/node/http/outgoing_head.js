'use strict';
// The head of an outgoing message: its headers, and what they mean for the body and the connection.

const { codedError, invalidArgType } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const Stream = require('../modules/stream');
const { legacyBase } = require('../util/legacy_class');
const { validateHeaderName, validateHeaderValue } = require('./headers');

/** A Map from each lower-case name to `[name, value]`, or null until a header is set. */
const kHeaders = Symbol('headers');

let dateSecond = 0;
let dateText = '';

function currentDate() {
  const second = Math.floor(Date.now() / 1000);
  if (second !== dateSecond) dateText = new Date(second * 1000).toUTCString();
  dateSecond = second;
  return dateText;
}

/**
 * @param {any} message
 * @param {string} action
 */
function refuseIfSent(message, action) {
  if (!message._header) return;
  const text = `Cannot ${action} headers after they are sent to the client`;
  throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', text);
}

/**
 * @param {string} name
 * @param {any} value
 * @param {boolean} [oneLine]
 */
function formatHeader(name, value, oneLine) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  const values = oneLine && value.length > 1 ? [value.join('; ')] : value;
  return values.map((each) => `${name}: ${each}\r\n`).join('');
}

/**
 * @param {any} message
 * @param {Record<string, any>} given
 */
function connectionHeaders(message, given) {
  if (given.connection !== undefined) {
    if (/\bclose\b/i.test(given.connection)) message._last = true;
    else message.shouldKeepAlive = true;
    return '';
  }
  if (message._removed?.has('connection')) {
    message._last = !message.shouldKeepAlive;
    return '';
  }
  const hasKnownEnd = 'content-length' in given || message.useChunkedEncodingByDefault;
  if (!message.shouldKeepAlive || !(hasKnownEnd || message.agent)) {
    message._last = true;
    return 'Connection: close\r\n';
  }
  if (message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  if (!message._keepAliveTimeout || 'keep-alive' in given) return 'Connection: keep-alive\r\n';
  const seconds = Math.floor(message._keepAliveTimeout / 1000);
  const max = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${seconds}${max}\r\n`;
}

/**
 * A body ends after its length, with its last chunk, or with the connection.
 * @param {any} message
 * @param {Record<string, any>} given
 */
function framingHeader(message, given) {
  if ('content-length' in given || 'transfer-encoding' in given || !message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    const isWhole = message._contentLength !== null && !('trailer' in given);
    if (isWhole && !message._removed?.has('content-length')) {
      return `Content-Length: ${message._contentLength}\r\n`;
    }
    if (!message._removed?.has('transfer-encoding')) {
      message.chunkedEncoding = true;
      return 'Transfer-Encoding: chunked\r\n';
    }
  }
  message._last = true;
  return '';
}

class OutgoingHead extends legacyBase(Stream) {
  constructor() {
    super();
    /** @type {Map<string, [string, any]> | null} */
    this[kHeaders] = null;
    /** @type {string | null} The head as text, once it is fixed. */
    this._header = null;
    /** @type {Set<string> | null} Headers that must not be supplied by default. */
    this._removed = null;
    /** @type {number | null} */
    this._contentLength = null;
    this._hasBody = this.shouldKeepAlive = this.useChunkedEncodingByDefault = true;
    this._last = this.chunkedEncoding = this.sendDate = false;
  }

  get headersSent() {
    return Boolean(this._header);
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  setHeader(name, value) {
    refuseIfSent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[kHeaders] ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {Map<string, any>} headers or a Headers, which lists each cookie by itself */
  setHeaders(headers) {
    refuseIfSent(this, 'set');
    if (typeof headers?.get !== 'function') {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  appendHeader(name, value) {
    refuseIfSent(this, 'append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const entry = this[kHeaders]?.get(name.toLowerCase());
    if (!entry) return this.setHeader(name, value);
    entry[1] = [entry[1], value].flat();
    return this;
  }

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    refuseIfSent(this, 'remove');
    const key = name.toLowerCase();
    if (key === 'date') this.sendDate = false;
    (this._removed ??= new Set()).add(key);
    this[kHeaders]?.delete(key);
  }

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.has(name.toLowerCase()) ?? false;
  }

  getHeaderNames() {
    return [...(this[kHeaders]?.keys() ?? [])];
  }

  getRawHeaderNames() {
    return Array.from(this[kHeaders]?.values() ?? [], ([name]) => name);
  }

  getHeaders() {
    const headers = Object.create(null);
    this[kHeaders]?.forEach((entry, key) => (headers[key] = entry[1]));
    return headers;
  }

  /**
   * Fixes the head. It goes out with the first piece of the body.
   * @param {string} firstLine
   * @param {Iterable<[string, any]>} [entries] checked already; else the headers that were set
   */
  _storeHeader(firstLine, entries) {
    const given = Object.create(null);
    let head = firstLine;
    for (const entry of entries ?? this[kHeaders]?.values() ?? []) {
      const key = entry[0].toLowerCase();
      given[key] = entry[1];
      head += formatHeader(entry[0], entry[1], key === 'cookie' || this._uniqueHeaders?.has(key));
    }
    if (this.sendDate && !('date' in given)) head += `Date: ${currentDate()}\r\n`;
    if ('content-length' in given) this._contentLength = Number(given['content-length']);
    if ('transfer-encoding' in given && /\bchunked\b/i.test(given['transfer-encoding'])) {
      // A client might take the last chunk of such a response for the start of the next.
      if (this.statusCode === 204 || this.statusCode === 304) this.shouldKeepAlive = false;
      else this.chunkedEncoding = true;
    }
    head += connectionHeaders(this, given) + framingHeader(this, given);
    if ('trailer' in given && !this.chunkedEncoding) {
      const message = 'Trailers are invalid with this transfer encoding';
      throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', message);
    }
    this._header = `${head}\r\n`;
    if ('expect' in given) this._send('');
  }
}

/** @param {unknown} names */
function parseUniqueHeaders(names) {
  return Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;
}

module.exports = { OutgoingHead, formatHeader, kHeaders, parseUniqueHeaders, refuseIfSent };
