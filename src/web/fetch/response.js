'use strict';

const { BodyOwner, bodyOf, giveBody, setBody } = require('./body');
const { Headers, frozenHeaders } = require('./headers');
const { makeInterface, showAs } = require('./support');

const BODILESS_STATUSES = [101, 103, 204, 205, 304];

/**
 * @typedef {object} State
 * @property {string} type
 * @property {string} url
 * @property {boolean} redirected
 * @property {number} status
 * @property {string} statusText
 * @property {Headers} headers
 */

/** @type {(state: Partial<State>, body?: import('./body').Body | null) => Response} */
let makeResponse;

class Response extends BodyOwner {
  /** @type {State} */
  #state;

  static {
    makeResponse = (state, body = null) => {
      const response = new Response();
      Object.assign(response.#state, state);
      setBody(response, body);
      return response;
    };
  }

  /**
   * @param {unknown} body
   * @param {Record<string, any> | null} [options]
   */
  constructor(body = null, options = undefined) {
    super();
    const init = options ?? {};
    const status = Math.trunc(init.status ?? 200);
    if (!(status >= 200 && status <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    const statusText = `${init.statusText ?? ''}`;
    if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('Invalid statusText');
    const headers = new Headers(init.headers);
    this.#state = { type: 'default', url: '', redirected: false, status, statusText, headers };
    if (body === null) return;
    if (BODILESS_STATUSES.includes(status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    }
    giveBody(this, body, headers);
  }

  static error() {
    return makeResponse({ type: 'error', status: 0, headers: frozenHeaders([]) });
  }

  /** @param {unknown} url */
  static redirect(url, status = 302) {
    const { REDIRECTS, resolveUrl } = require('./exchange');
    if (!REDIRECTS.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return makeResponse({ status, headers: frozenHeaders([['location', resolveUrl(url).href]]) });
  }

  /**
   * @param {unknown} value
   * @param {Record<string, any>} init
   */
  static json(value, init = {}) {
    const text = JSON.stringify(value);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init.status, statusText: init.statusText, headers });
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url;
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.status >= 200 && this.status <= 299;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return this.#state.headers;
  }

  clone() {
    const { type, headers } = this.#state;
    const ownHeaders = type === 'default' ? new Headers(headers) : headers;
    return makeResponse({ ...this.#state, headers: ownHeaders }, bodyOf(this)?.clone());
  }
}

makeInterface(Response);
showAs(Response, ({ status, statusText, headers, bodyUsed, ok, redirected, type, url }) => {
  return { status, statusText, headers, bodyUsed, ok, redirected, type, url };
});

module.exports = { Response, makeResponse, BODILESS_STATUSES };
