'use strict';

const { webHost } = require('../../agent/agent_binding');
const { onAbort } = require('../events/events_binding');
const { URL } = require('../url/url');
const { Body, bodyOf } = require('./body');
const { Exchange } = require('./exchange');
const { Feed } = require('./feed');
const { frozenHeaders } = require('./headers');
const { Request } = require('./request');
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
 * @param {Request} request
 * @param {(response: import('./response').Response) => void} resolve
 * @param {(reason: unknown) => void} reject
 */
function start(request, resolve, reject) {
  const { method, signal } = request;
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
      feed = new Feed(
        exchange,
        head.url.protocol.startsWith('http') ? webHost.prepareBody : undefined,
      );
      resolve(responseOf(head, hasBody ? new Body(feed) : null));
    },
    data: (bytes) => feed?.push(bytes),
    end() {
      forgetSignal();
      feed?.end();
    },
    fail: (cause) => fail(webHost.networkError(cause, feed !== undefined)),
  };

  /** @param {Uint8Array | null} body */
  function send(body) {
    if (signal.aborted) return;
    const outgoing = { url: new URL(request.url), method, headers: [...request.headers], body };
    try {
      exchange = new Exchange(outgoing, Reflect.get(request, 'redirect'), receiver);
    } catch (cause) {
      receiver.fail(cause);
    }
  }

  const body = bodyOf(request)?.take();
  if (body && !body.bytes) body.read().then(send, receiver.fail);
  else send(body?.bytes ?? null);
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
