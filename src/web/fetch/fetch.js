'use strict';

const { webHost } = require('../../agent/agent_binding');
const { onAbort } = require('../events/events_binding');
const { URL } = require('../url/url');
const { Body, bodyOf } = require('./body');
const { Exchange } = require('./exchange');
const { Feed } = require('./feed');
const { frozenHeaders, listOfHeaders } = require('./headers');
const { Request, settingsOf } = require('./request');
const { BODILESS_STATUSES, makeResponse } = require('./response');

/**
 * @param {import('./exchange').FinalHead} head
 * @param {Body | null} body
 */
function responseOf({ url, headers, ...rest }, body) {
  const type = webHost.responseType(url);
  const [address] = url.href.split('#');
  return makeResponse({ ...rest, type, url: address, headers: frozenHeaders(headers) }, body);
}

/**
 * @param {Body | null} body
 * @param {string} integrity
 */
async function verified(body, integrity) {
  const bytes = await body?.read();
  if (bytes && require('./integrity').matchesIntegrity(bytes, integrity)) return bytes;
  throw new Error('integrity mismatch');
}

/**
 * @param {Request} request
 * @param {(response: import('./response').Response) => void} resolve
 * @param {(reason: unknown) => void} reject
 */
function start(request, resolve, reject) {
  const { method, signal } = request;
  const settings = settingsOf(request);
  const { integrity, redirect } = settings;
  /** @type {Exchange | undefined} */
  let exchange;
  /** @type {Feed | undefined} */
  let feed;

  const forgetSignal = onAbort(signal, () => fail(signal.reason));

  /** @param {unknown} reason */
  function fail(reason) {
    forgetSignal();
    exchange?.cancel();
    feed?.fail(reason);
    reject(reason);
  }

  /** @type {import('./transport').Receiver<import('./exchange').FinalHead>} */
  const receiver = {
    head(head) {
      const hasBody = method !== 'HEAD' && !BODILESS_STATUSES.includes(head.status);
      const prepare = head.url.protocol.startsWith('http') ? webHost.prepareBody : undefined;
      feed = new Feed(exchange, prepare, signal);
      const body = hasBody ? new Body(feed) : null;
      if (!integrity) return resolve(responseOf(head, body));
      verified(body, integrity).then(
        (bytes) => resolve(responseOf(head, Body.of(bytes))),
        (cause) => reject(signal.aborted ? signal.reason : webHost.networkError(cause, false)),
      );
    },
    data: (bytes) => feed?.push(bytes),
    end() {
      forgetSignal();
      feed?.end();
    },
    fail: (cause) => fail(webHost.networkError(cause, feed !== undefined)),
  };

  const content = bodyOf(request)?.take();
  const body = content ? (content.bytes ?? content.stream) : null;
  const headers = listOfHeaders(request.headers);
  try {
    exchange = new Exchange(
      { url: new URL(request.url), method, headers, body, settings },
      redirect,
      receiver,
    );
  } catch (cause) {
    receiver.fail(cause);
  }
}

/**
 * @param {unknown} input
 * @param {Record<string, any>} [init]
 */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init);
    request.signal.throwIfAborted();
    start(request, resolve, reject);
  });
}

module.exports = { fetch };
