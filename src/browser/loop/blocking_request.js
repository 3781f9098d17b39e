'use strict';
// A request to the page's server that is answered before anything else runs: a synchronous
// XMLHttpRequest, or the reading of a script or an image whose turn has come.

const { webHost } = require('../../agent/agent_binding');
const { concatenate, headerValue } = require('../../web/fetch/support');
const { askServer, hasServer } = require('./blocking_request_binding');
const { takeCookies } = require('./cookies');

/** @import { Head, Outgoing } from '../../web/fetch/transport' */

const MAX_REDIRECTS = 20;

/** @param {Outgoing} request whose body is no stream */
function bytesOf(request) {
  const { RequestWriter } = require('../../web/http/request_writer');
  const headers = webHost
    .networkRules()
    .headersFor(request)
    .filter(([name]) => name.toLowerCase() !== 'accept-encoding');
  headers.push(['connection', 'close']);
  /** @type {Uint8Array[]} */
  const pieces = [];
  const collector = { write: (/** @type {Uint8Array} */ bytes) => pieces.push(bytes) && 0 };
  new RequestWriter({ ...request, headers }).start(/** @type {any} */ (collector), () => {});
  return concatenate(pieces);
}

/**
 * `undefined` unless the input is a whole response.
 * @param {Uint8Array} input
 * @param {boolean} wantsHeadOnly
 */
function parse(input, wantsHeadOnly) {
  const { takeHead } = require('../../web/http/client_connection');
  const http = require('../../web/http/parser_binding');
  const { headLimit, isLenient } = webHost.networkRules();
  const parser = http.createResponseParser(headLimit, isLenient);
  /** @type {Head | undefined} */
  let head;
  const pieces = [];
  for (let position = 0; ; position = parser.position) {
    const next = parser.next(input, position);
    const event = next === http.NEEDS_INPUT ? parser.finish() : next;
    if (event === http.HEAD) head = takeHead(parser);
    else if (event === http.BODY) pieces.push(input.subarray(parser.bodyStart, parser.bodyEnd));
    else if (event !== http.COMPLETE) return undefined;
    if (head && head.status >= 200 && (event === http.COMPLETE || wantsHeadOnly))
      return { head, bytes: concatenate(pieces) };
    if (next === http.NEEDS_INPUT) return undefined;
  }
}

/**
 * Follows the redirects that stay with the server. `undefined` if the request fails.
 * @param {Outgoing} request
 * @returns {{head: Head, bytes: Uint8Array, url: string} | undefined}
 */
function requestNow(request) {
  const { REDIRECTS, redirect } = require('../../web/fetch/exchange');
  const { origin } = request.url;
  for (let count = 0; count <= MAX_REDIRECTS && request.url.origin === origin; count++) {
    const input = askServer(bytesOf(request));
    const response = input && parse(input, request.method === 'HEAD');
    if (!response) return undefined;
    const head = takeCookies(request, response.head);
    const location = headerValue(head.headers, 'location');
    if (location === undefined || !REDIRECTS.includes(head.status))
      return { ...response, head, url: request.url.href };
    request = redirect(request, head.status, location);
  }
  return undefined;
}

/**
 * What the server has at a URL; `undefined` if it has nothing there, or there is no such server.
 * @param {string} href
 */
function servedBytes(href) {
  if (!hasServer) return undefined;
  const url = new (require('../../web/url/url').URL)(href);
  if (!webHost.networkRules().ownServer?.(url)) return undefined;
  const response = requestNow({ url, method: 'GET', headers: [], body: null });
  return response && response.head.status < 300 ? response.bytes : undefined;
}

module.exports = { requestNow, servedBytes };
