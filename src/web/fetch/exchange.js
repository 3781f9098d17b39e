'use strict';
// What fetch() and XMLHttpRequest share: choosing a transport, and following redirects.

const { webHost } = require('../../agent/agent_binding');
const { encode } = require('../encoding/bytes_binding');
const { URL } = require('../url/url');
const { headerValue, utf8TextOf } = require('./support');

/**
 * @typedef {import('./transport').Outgoing} Outgoing
 * @typedef {import('./transport').Head & {url: Outgoing['url'], redirected: boolean}} FinalHead
 */

const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const CREDENTIALS = ['authorization', 'proxy-authorization', 'cookie'];
const BODY_HEADERS = /^content-(encoding|language|length|location|type)$/i;

/** @param {unknown} reference */
const resolveUrl = (reference) => new URL(`${reference}`, webHost.baseUrl());

/**
 * @param {Outgoing['url']} url
 * @returns {import('./transport').Transport}
 */
function transportFor(url) {
  const { protocol, href } = url;
  const own = webHost.ownTransport(url);
  if (own) return own;
  if (protocol === 'http:' || protocol === 'https:') return require('../http/transport').send;
  if (require('./inline_urls').isInline(href)) return require('./inline_urls').send;
  throw new Error('unknown scheme');
}

/**
 * @param {Outgoing} request
 * @param {number} status
 * @param {string} location
 * @returns {Outgoing}
 */
function redirect(request, status, location) {
  // A header is read as Latin-1, but servers write URLs in UTF-8.
  const url = new URL(utf8TextOf(new Uint8Array(encode(location, 'latin1'))), request.url);
  if (!/^https?:$/.test(url.protocol)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username || url.password)
    throw new Error('cross origin not allowed for request mode "cors"');
  let { method, headers, body } = request;
  if (status !== 303 && body !== null && !(body instanceof Uint8Array))
    throw new Error('a body that is a stream cannot be sent again');
  if (status === 303 ? method !== 'HEAD' : status <= 302 && method === 'POST') {
    [method, body] = ['GET', null];
    headers = headers.filter(([name]) => !BODY_HEADERS.test(name));
  }
  if (url.origin !== request.url.origin)
    headers = headers.filter(([name]) => !CREDENTIALS.includes(name.toLowerCase()));
  return { ...request, url, method, headers, body };
}

/** A request, up to its last response. Once cancelled, it calls its receiver no more. */
class Exchange {
  #receiver;
  #onRedirect;
  #redirectCount = 0;
  /** @type {import('./transport').Transfer | undefined} */
  #transfer;
  /** @type {Outgoing | undefined} The request whose response is wanted. */
  #current;

  /**
   * @param {Outgoing} request
   * @param {string} onRedirect 'follow', 'manual' or 'error'
   * @param {import('./transport').Receiver<FinalHead>} receiver
   */
  constructor(request, onRedirect, receiver) {
    this.#receiver = receiver;
    this.#onRedirect = onRedirect;
    this.#send(request);
  }

  /** @param {Outgoing} request */
  #send(request) {
    const isWanted = () => this.#current === request;
    this.#current = request;
    this.#transfer = transportFor(request.url)(request, {
      head: (head) => isWanted() && this.#onHead(request, head),
      data: (bytes) => isWanted() && this.#receiver.data(bytes),
      end: () => isWanted() && this.#finish().end(),
      fail: (cause) => isWanted() && this.#finish().fail(cause),
    });
  }

  #finish() {
    this.#current = this.#transfer = undefined;
    return this.#receiver;
  }

  /**
   * @param {Outgoing} request
   * @param {import('./transport').Head} head
   */
  #onHead(request, head) {
    const location = headerValue(head.headers, 'location');
    const leadsOn =
      this.#onRedirect === 'error' || (this.#onRedirect === 'follow' && location !== undefined);
    if (!REDIRECTS.includes(head.status) || !leadsOn) {
      return this.#receiver.head({
        ...head,
        url: request.url,
        redirected: this.#redirectCount > 0,
      });
    }
    this.cancel();
    try {
      if (this.#onRedirect === 'error') throw new Error('unexpected redirect');
      if (++this.#redirectCount > MAX_REDIRECTS) throw new Error('redirect count exceeded');
      this.#send(redirect(request, head.status, location ?? ''));
    } catch (cause) {
      this.#finish().fail(cause);
    }
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#transfer?.setPaused(paused);
  }

  cancel() {
    const transfer = this.#transfer;
    this.#finish();
    transfer?.cancel();
  }
}

module.exports = { Exchange, redirect, resolveUrl, REDIRECTS };
