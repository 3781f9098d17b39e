'use strict';
// A connection that carries a TLS session's bytes over another connection.

const { END_OF_FILE, IN_PROGRESS } = require('../net/connection_binding');
const { CLOSED, DONE, NEEDS_CONTEXT, NEEDS_PROTOCOL } = require('./tls_binding');

/** @typedef {import('../net/connection_binding').Connection & {shutdown?(): number}} Carrier */

/** ALPN gives the length of a name in one byte. */
const MAX_PROTOCOL_SIZE = 255;

/** @param {string[]} names for ALPN */
function encodeProtocols(names) {
  const { utf8BytesOf } = require('../fetch/support');
  return Uint8Array.from(
    names.map(utf8BytesOf).flatMap((name, index) => {
      if (name.length <= MAX_PROTOCOL_SIZE) return [name.length, ...name];
      const message =
        `The byte length of the protocol at index ${index} exceeds the maximum length. ` +
        `It must be <= ${MAX_PROTOCOL_SIZE}. Received ${name.length}`;
      throw require('../../agent/errors').codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
    }),
  );
}

function disconnectedError() {
  const message = 'Client network socket disconnected before secure TLS connection was established';
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

/**
 * Runs up to the next `yield`, and returns a function for the rest, as an `onread` may.
 * @param {Generator} steps
 * @returns {Function | undefined}
 */
function takeStep(steps) {
  return steps.next().done ? undefined : () => takeStep(steps);
}

/** @param {unknown} step what an `onread` has returned */
function finishSteps(step) {
  while (typeof step === 'function') step = step();
}

class SecureConnection {
  /** @type {((chunk: Uint8Array) => unknown) | undefined} */
  onread;
  /** @type {((status: number) => void) | undefined} */
  onend;
  /** @type {((status: number) => void) | undefined} */
  onfinished;
  /** @type {(() => void) | undefined} Nothing that was written leaves until this has returned. */
  onsecure;
  /** @type {((error: any) => void) | undefined} The session has failed for good. */
  onerror;
  /** @type {(() => void) | undefined} On a server: the handshake waits for `chooseContext()`. */
  onhello;
  /** @type {(() => void) | undefined} On a client: the session's `ticket` is new. */
  onticket;
  /** @type {(() => void) | undefined} On a server that has asked to choose the protocol. */
  onoffer;
  /** @type {(() => void) | undefined} The session may have made new secrets. */
  onkeys;
  bytesWritten = 0;

  /** @type {'new' | 'handshake' | 'choosing' | 'open' | 'over'} */
  #stage = 'new';
  /** @type {'write' | 'shutdown' | undefined} What `onfinished` is due for. */
  #request;
  /** @type {(string | Uint8Array)[] | undefined} */
  #unsent;
  #isCarrierBusy = false;
  #isCarrierShut = false;
  #isAdvancing = false;
  #hasEnded = false;
  #ticketCount = 0;

  /**
   * @param {Carrier} carrier
   * @param {import('./tls_binding').Session} session
   */
  constructor(carrier, session) {
    this.carrier = carrier;
    this.session = session;
    carrier.onread = (bytes) => {
      if (this.#hasEnded) return undefined;
      session.receive(bytes);
      return takeStep(this.#advance());
    };
    carrier.onend = (status) => this.#end(status);
  }

  /** The carrier has a write of its own in progress. Call the result when that has ended. */
  awaitCarrier() {
    this.#isCarrierBusy = true;
    return () => this.#onCarrierFree(0);
  }

  /** @param {number} status */
  #onCarrierFree(status) {
    this.#isCarrierBusy = false;
    const result = status < 0 ? status : this.#send();
    if (this.#tryToEndRequest(result)) this.onfinished?.(result);
  }

  /** The carrier is connected. */
  start() {
    if (this.#stage !== 'new') return;
    this.#stage = 'handshake';
    this.carrier.readStart();
    finishSteps(takeStep(this.#advance()));
  }

  /** @param {import('./tls_binding').Context} context */
  chooseContext(context) {
    if (this.#stage !== 'choosing') return;
    this.session.chooseContext(context);
    this.#stage = 'handshake';
    if (!this.#isAdvancing) finishSteps(takeStep(this.#advance()));
  }

  get hasUnsentWrite() {
    return this.#unsent !== undefined;
  }

  // Reading

  /** Works through what has been received, and yields where microtasks run. */
  *#advance() {
    this.#isAdvancing = true;
    try {
      while (this.#stage === 'handshake' && this.#shakeHands()) yield;
      while (this.#stage === 'open' && !this.#hasEnded) {
        const record = this.#attempt(() => this.session.read());
        this.#announceTickets();
        if (record === CLOSED) this.#end(END_OF_FILE);
        if (typeof record !== 'object' || this.#stage !== 'open') break;
        for (let step = this.deliver(record); typeof step === 'function'; step = step()) yield;
        yield;
      }
      const status = this.#send();
      if (this.#tryToEndRequest(status)) this.finishAtOnce(status);
    } finally {
      this.#isAdvancing = false;
    }
  }

  /** @returns {boolean} whether a listener was called */
  #shakeHands() {
    const progress = this.#attempt(() => this.session.shakeHands());
    this.onkeys?.();
    if (progress === NEEDS_PROTOCOL) {
      this.#attempt(() => this.onoffer?.());
    } else if (progress === NEEDS_CONTEXT) {
      this.#stage = 'choosing';
      this.onhello?.();
    } else if (progress === DONE) {
      this.onsecure?.();
      if (this.#stage === 'handshake') this.#stage = 'open';
    } else if (progress === CLOSED) {
      this.#end(END_OF_FILE);
    }
    return progress === NEEDS_PROTOCOL || progress === NEEDS_CONTEXT || progress === DONE;
  }

  #announceTickets() {
    for (; this.#ticketCount < this.session.ticketCount; this.#ticketCount++) this.onticket?.();
  }

  /** @template T @param {() => T} call of the session */
  #attempt(call) {
    try {
      return call();
    } catch (error) {
      const alert = this.session.takeOutput();
      if (alert && !this.#isCarrierBusy) this.carrier.write(alert);
      this.#stage = 'over';
      this.carrier.readStop();
      this.onerror?.(error);
      return undefined;
    }
  }

  /** @param {Uint8Array} record */
  deliver(record) {
    return this.onread?.(record);
  }

  /** @param {number} status */
  #end(status) {
    if (this.#hasEnded || this.#stage === 'over') return;
    this.#hasEnded = true;
    this.onend?.(status);
  }

  readStart() {
    if (this.#stage === 'open' && !this.#hasEnded) this.carrier.readStart();
    return 0;
  }

  /** What has been received is still delivered. */
  readStop() {
    if (this.#stage === 'open') this.carrier.readStop();
    return 0;
  }

  // Writing

  /** @param {string | Uint8Array} piece */
  write(piece) {
    return this.writeAll([piece]);
  }

  /** @param {(string | Uint8Array)[]} pieces */
  writeAll(pieces) {
    this.#unsent = pieces;
    return this.#begin('write');
  }

  shutdown() {
    return this.#begin('shutdown');
  }

  /** @param {'write' | 'shutdown'} request */
  #begin(request) {
    this.#request = request;
    const status = this.#stage === 'open' ? this.#send() : IN_PROGRESS;
    if (status !== IN_PROGRESS) this.#request = undefined;
    return status;
  }

  /** Sends all that it can, and gives the status of the request. */
  #send() {
    const { carrier, session } = this;
    if (this.#isCarrierBusy || this.#stage === 'new') return IN_PROGRESS;
    const pieces = this.#unsent;
    if (this.#stage === 'open' && pieces) {
      this.#unsent = undefined;
      this.bytesWritten += this.#attempt(() => session.write(pieces)) ?? 0;
    }
    if (this.#stage === 'over') return IN_PROGRESS;
    const shutsDown =
      this.#stage === 'open' && this.#request === 'shutdown' && !this.#isCarrierShut;
    if (shutsDown) session.shutDown();

    const output = session.takeOutput();
    carrier.onfinished = (result) => this.#onCarrierFree(result);
    let status = output ? carrier.write(output) : 0;
    if (status === 0 && shutsDown) {
      this.#isCarrierShut = true;
      status = carrier.shutdown?.() ?? 0;
    }
    this.#isCarrierBusy = status === IN_PROGRESS;
    return this.#stage === 'open' ? status : IN_PROGRESS;
  }

  /** Ends the current request, unless `status` says that it goes on. True if it has. @param {number} status */
  #tryToEndRequest(status) {
    if (status === IN_PROGRESS || !this.#request) return false;
    this.#request = this.#unsent = undefined;
    return true;
  }

  /** For a request that the carrier has taken without waiting. @param {number} status */
  finishAtOnce(status) {
    this.onfinished?.(status);
  }

  ref() {
    this.carrier.ref();
  }

  unref() {
    this.carrier.unref();
  }

  close() {
    this.#stage = 'over';
    this.carrier.close();
  }
}

module.exports = { SecureConnection, disconnectedError, encodeProtocols, finishSteps };
