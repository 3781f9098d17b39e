'use strict';
// The transport for `http:` and `https:`, on every host.

const { requireAccess, webHost } = require('../../agent/agent_binding');
const { beginWait, endWait } = require('../fetch/fetch_wait_binding');
const { Dialer } = require('../net/dialer');
const { ClientConnection } = require('./client_connection');
const { RequestWriter } = require('./request_writer');

const rules = webHost.networkRules();

/** The Fetch standard keeps requests away from other protocols' servers. */
const BAD_PORTS = `0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104
  109 110 111 113 115 117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531
  532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061
  6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/);

/** @type {import('../fetch/transport').Transport} */
function send(request, receiver) {
  const { url, method } = request;
  requireAccess('network', 'fetch');
  if (BAD_PORTS.includes(url.port)) throw new Error('bad port');
  const writer = new RequestWriter({ ...request, headers: rules.headersFor(request) });
  const wait = beginWait(url.href);
  /** @type {Dialer | undefined} */
  let dialer;
  /** @type {import('../fetch/transport').Transfer | undefined} */
  let transfer;

  /** @param {unknown} cause */
  function fail(cause) {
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
        ...receiver,
        head(head) {
          endWait(wait);
          receiver.head(head);
        },
        fail: (cause) => (mayRetry && !flight.hasAnswer ? dial() : fail(cause)),
      },
    };
    transfer = connection.send(flight);
  }

  function dial() {
    dialer = new Dialer(url, (error, connection) =>
      connection ? sendOn(new ClientConnection(connection, url.origin), false) : fail(error),
    );
  }

  const idle = ClientConnection.takeIdle(url.origin);
  if (idle) sendOn(idle, rules.retriedMethods.includes(method));
  else dial();
  return {
    setPaused: (paused) => transfer?.setPaused(paused),
    cancel() {
      endWait(wait);
      dialer?.cancel();
      transfer?.cancel();
    },
  };
}

module.exports = { send: require('./decoding').withDecoding(send) };
