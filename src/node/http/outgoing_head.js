'use strict';
// The headers of an outgoing message, as a script sets and reads them.

const { codedError, invalidArgType } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const Stream = require('../modules/stream');
const { legacyBase } = require('../util/legacy_class');
const { fixHead } = require('./head_binding');
const { validateHeaderName, validateHeaderValue } = require('./headers');

/** For each lower-case name, `[name, value]`; or null until a header is set. */
const kHeaders = Symbol('headers');

/**
 * @param {any} message
 * @param {string} action
 */
function refuseIfSent(message, action) {
  if (!message._header) return;
  const text = `Cannot ${action} headers after they are sent to the client`;
  throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', text);
}

class OutgoingHead extends legacyBase(Stream) {
  constructor() {
    super();
    /** @type {Record<string, [string, any]> | null} */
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
    validateHeaderValue(name, value, this);
    (this[kHeaders] ??= Object.create(null))[name.toLowerCase()] = [name, value];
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
    validateHeaderValue(name, value, this);
    const entry = this[kHeaders]?.[name.toLowerCase()];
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
    delete this[kHeaders]?.[key];
  }

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.[name.toLowerCase()]?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this[kHeaders]?.[name.toLowerCase()] !== undefined;
  }

  getHeaderNames() {
    return Object.keys(this[kHeaders] ?? {});
  }

  getRawHeaderNames() {
    return Object.values(this[kHeaders] ?? {}).map(([name]) => name);
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, entry] of Object.entries(this[kHeaders] ?? {})) headers[key] = entry[1];
    return headers;
  }

  /**
   * Fixes the head. It goes out with the first piece of the body.
   * @param {string} firstLine
   * @param {[string, any][]} [entries] checked already; else the headers that were set
   */
  _storeHeader(firstLine, entries) {
    const headers = this[kHeaders];
    const hasExpect = fixHead(this, firstLine, entries ?? (headers && Object.values(headers)));
    if (hasExpect) this._send('');
  }
}

/** @param {unknown} names */
function parseUniqueHeaders(names) {
  return Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;
}

module.exports = { OutgoingHead, kHeaders, parseUniqueHeaders, refuseIfSent };
