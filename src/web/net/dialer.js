'use strict';
// From a URL to a connection: the lookup, an attempt for each address, and TLS for `https:`.

const { queueTask, startHiddenTimer, webHost } = require('../../agent/agent_binding');
const { END_OF_FILE, connect } = require('./connection_binding');
const { ADDRCONFIG, ipVersion, lookup } = require('./lookup_binding');

/** @typedef {import('./connection_binding').Connection} Connection */

const rules = webHost.networkRules();

/** Milliseconds after which the next address is tried as well. */
const ATTEMPT_DELAY = 250;

/** The Fetch standard keeps requests away from other protocols' servers. */
const BAD_PORTS = `0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104
  109 110 111 113 115 117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531
  532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061
  6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/);

/** @type {import('../tls/tls_binding').Context | undefined} */
let context;

/** @param {import('../fetch/transport').URL} url */
function checkPort({ port }) {
  if (BAD_PORTS.includes(port)) throw new Error('bad port');
}

class Dialer {
  #host;
  #port;
  #isSecure;
  #forbidsDelays;
  /** @type {((error: unknown, connection?: Connection) => void) | undefined} */
  #callback;
  /** @type {string[]} */
  #untried = [];
  /** @type {Set<Connection>} Those that are connecting, or shaking hands. */
  #attempts = new Set();
  /** @type {Error[]} */
  #failures = [];

  /**
   * @param {import('../fetch/transport').URL} url
   * @param {(error: unknown, connection?: Connection) => void} callback called from a task
   * @param {{isForMessages?: boolean}} [options] With the host's own server, the explorer delays
   *   whole requests and responses. A connection for other messages has its events delayed instead.
   */
  constructor(url, callback, { isForMessages = false } = {}) {
    const { protocol, hostname } = url;
    const own = rules.ownServer?.(url);
    const { port } = own ?? url;
    this.#host = own?.host ?? hostname.replace(/^\[|\]$/g, '');
    this.#forbidsDelays = own !== undefined && !isForMessages;
    this.#isSecure = protocol === 'https:';
    this.#port = port ? Number(port) : this.#isSecure ? 443 : 80;
    this.#callback = callback;
    rules.defer(() => this.#start());
  }

  cancel() {
    this.#callback = undefined;
    this.#stopTrying();
  }

  #stopTrying() {
    this.#untried = [];
    for (const attempt of this.#attempts) attempt.close();
    this.#attempts.clear();
  }

  /** @param {unknown} error @param {Connection} [connection] */
  #finish(error, connection) {
    const callback = this.#callback;
    if (connection) this.#attempts.delete(connection);
    this.cancel();
    callback?.(error, connection);
  }

  #start() {
    /** @type {(status: number, addresses: string[]) => void} */
    const onFound = (status, addresses) => {
      if (!this.#callback) return;
      if (status < 0) return this.#finish(rules.lookupError(status, this.#host));
      this.#untried = [...new Set(addresses)];
      this.#tryNext();
    };
    if (ipVersion(this.#host)) onFound(0, [this.#host]);
    else lookup(this.#host, 0, ADDRCONFIG, onFound);
  }

  #tryNext() {
    const address = this.#untried.shift();
    if (!address) return;
    const attempt = connect(address, this.#port);
    if (typeof attempt === 'number') return queueTask(() => this.#onFailure(attempt, address));
    if (this.#forbidsDelays) attempt.forbidDelays();
    this.#attempts.add(attempt);
    attempt.onfinished = (status) => {
      this.#attempts.delete(attempt);
      if (status === 0) return this.#onConnected(attempt);
      attempt.close();
      this.#onFailure(status, address);
    };
    if (this.#untried.length > 0) startHiddenTimer(() => this.#tryNext(), ATTEMPT_DELAY);
  }

  /** @param {number} status @param {string} address */
  #onFailure(status, address) {
    const failures = this.#failures;
    failures.push(rules.systemError(status, 'connect', address, this.#port));
    if (this.#untried.length > 0) return this.#tryNext();
    if (this.#attempts.size > 0) return;
    const code = Reflect.get(failures[0], 'code');
    this.#finish(
      failures.length > 1 ? Object.assign(new AggregateError(failures), { code }) : failures[0],
    );
  }

  /** @param {Connection} connection */
  #onConnected(connection) {
    this.#stopTrying();
    if (!this.#isSecure) return this.#finish(undefined, connection);
    this.#attempts.add(connection);
    try {
      this.#shakeHands(connection);
    } catch (error) {
      this.#finish(error);
    }
  }

  /** @param {Connection} connection */
  #shakeHands(connection) {
    const { SecureConnection, disconnectedError, encodeProtocols } = require('../tls/connection');
    const { checkServerIdentity, namesOf } = require('../tls/identity');
    const { createClientSession, createContext } = require('../tls/tls_binding');
    const session = createClientSession((context ??= createContext(true)));
    if (!ipVersion(this.#host)) session.setServerName(this.#host);
    session.setProtocols(encodeProtocols(['http/1.1']));

    const secure = new SecureConnection(connection, session);
    this.#attempts = new Set([secure]);
    secure.onerror = (error) => this.#finish(error);
    secure.onend = (status) =>
      this.#finish(
        status === END_OF_FILE ? disconnectedError() : rules.systemError(status, 'read'),
      );
    secure.onsecure = () => {
      const fault =
        session.verificationError ??
        checkServerIdentity(this.#host, namesOf(session.peerCertificate));
      if (fault && rules.verifiesCertificates()) this.#finish(fault);
      else this.#finish(undefined, secure);
    };
    secure.start();
  }
}

module.exports = { Dialer, checkPort };
