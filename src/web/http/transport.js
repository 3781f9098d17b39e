'use strict';
// The transport for `http:` and `https:`, on every host.

const { requireAccess, webHost } = require('../../agent/agent_binding');
const { beginWait, endWait } = require('../fetch/fetch_wait_binding');
const { Dialer, checkPort } = require('../net/dialer');
const { ClientConnection } = require('./client_connection');
const { RequestWriter } = require('./request_writer');
const { Countdown } = require('./time_limits');

const rules = webHost.networkRules();

/** @type {import('../fetch/transport').Transport} */
function send(request, receiver) {
  const { url, method } = request;
  requireAccess('network', 'fetch');
  checkPort(url);
  const writer = new RequestWriter({ ...request, headers: rules.headersFor(request) });
  const wait = beginWait(url.href);
  /** @type {Dialer | undefined} */
  let dialer;
  /** @type {import('../fetch/transport').Transfer | undefined} */
  let transfer;

  let isPaused = false;
  const countdown =
    rules.timeLimits &&
    new Countdown(rules.timeLimits, (error) => {
      cancel();
      receiver.fail(error);
    });
  const awaitBody = () => countdown?.restart('body', () => isPaused);

  function cancel() {
    countdown?.stop();
    endWait(wait);
    dialer?.cancel();
    transfer?.cancel();
  }

  /** @param {unknown} cause */
  function fail(cause) {
    countdown?.stop();
    endWait(wait);
    receiver.fail(cause);
  }

  /** @param {ClientConnection} connection @param {boolean} mayRetry */
  function sendOn(connection, mayRetry) {
    /** @type {import('./client_connection').Flight} */
    const flight = {
      writer,
      wantsHeadOnly: method === 'HEAD',
      receiver: {
        head(head) {
          endWait(wait);
          awaitBody();
          receiver.head(head);
        },
        data(bytes) {
          awaitBody();
          receiver.data(bytes);
        },
        end() {
          countdown?.stop();
          receiver.end();
        },
        fail: (cause) => (mayRetry && !flight.hasAnswer ? dial() : fail(cause)),
      },
    };
    countdown?.restart('head', () => !writer.isDone);
    transfer = connection.send(flight);
  }

  function dial() {
    countdown?.restart('connect');
    dialer = new Dialer(url, (error, connection) =>
      connection ? sendOn(new ClientConnection(connection, url.origin), false) : fail(error),
    );
  }

  const idle = ClientConnection.takeIdle(url.origin);
  if (idle) sendOn(idle, rules.retriedMethods.includes(method));
  else dial();
  return {
    setPaused: (paused) => transfer?.setPaused((isPaused = paused)),
    cancel,
  };
}

module.exports = { send: require('./decoding').withDecoding(send) };
