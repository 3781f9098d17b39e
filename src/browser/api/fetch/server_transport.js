'use strict';
// A request to the page's server. It is plain HTTP over a socket whose events are never late; the
// request as a whole, the head of the response and its body may each be.

const http = require('../../../web/http/transport');
const { takeCookies } = require('../../loop/cookies');
const { closeExchange, openExchange, sendPart } = require('./server_binding');

/** @type {import('../../../web/fetch/transport').Transport} */
function send(request, receiver) {
  const { method, url } = request;
  const exchange = openExchange(`${method} ${url.pathname}${url.search}`);
  /** @type {import('../../../web/fetch/transport').Transfer | undefined} */
  let transfer;
  /** @type {(() => void)[]} What has come over the socket, and not yet reached the page. */
  const unsent = [];
  let hasHead = false;

  function arrive() {
    const steps = unsent.splice(0, hasHead ? Infinity : 1);
    hasHead = true;
    if (unsent.length > 0) sendPart(exchange, arrive);
    for (const step of steps) step();
  }

  /** @param {() => void} step */
  function pass(step) {
    if (unsent.push(step) === 1) sendPart(exchange, arrive);
  }

  /** @param {() => void} step */
  const passLast = (step) =>
    pass(() => {
      closeExchange(exchange);
      step();
    });

  /** @param {unknown} cause */
  const fail = (cause) => passLast(() => receiver.fail(cause));

  sendPart(exchange, () => {
    try {
      transfer = http.send(request, {
        head: (head) => pass(() => receiver.head(takeCookies(request, head))),
        data: (bytes) => pass(() => receiver.data(bytes)),
        end: () => passLast(() => receiver.end()),
        fail,
      });
    } catch (cause) {
      fail(cause);
    }
  });
  return {
    setPaused: (paused) => transfer?.setPaused(paused),
    cancel() {
      closeExchange(exchange);
      transfer?.cancel();
    },
  };
}

module.exports = { send };
