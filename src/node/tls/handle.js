'use strict';
// What a TLSSocket has for a handle, and what that runs over.

const { END_OF_FILE, IN_PROGRESS } = require('../../web/net/connection_binding');
const { SecureConnection, finishSteps } = require('../../web/tls/connection');
const { bindCallback } = require('../async/async_binding');
const { Buffer } = require('../modules/buffer');
const process = require('../modules/process');
const { codes } = require('../system_error');
const { queueBeforeImmediates } = require('./check_phase_binding');

/** @type {Set<() => void>} */
const awaitingCheck = new Set();
let isCheckQueued = false;

/** Runs one, and gives itself back, so that microtasks run before the next. */
function runAwaiting() {
  const [next] = awaitingCheck;
  isCheckQueued = awaitingCheck.delete(next);
  if (!isCheckQueued) return undefined;
  try {
    next();
  } catch (error) {
    require('../../agent/agent_binding').reportError(error);
  }
  return runAwaiting;
}

/**
 * In the order of these calls. One that is added while the others run joins them.
 * @param {() => void} callback
 */
function inCheckPhase(callback) {
  awaitingCheck.add(callback);
  if (!isCheckQueued) queueBeforeImmediates(runAwaiting);
  isCheckQueued = true;
}

/** A secure connection with all the members of a StreamHandle. */
class TlsHandle extends SecureConnection {
  /** @type {(() => void) | undefined} */
  onclose;
  #isClosed = false;
  #parent;

  /**
   * @param {any} carrier a StreamHandle or a StreamCarrier
   * @param {import('../../web/tls/tls_binding').Session} session
   * @param {any} parent the stream that owns the carrier, or null
   */
  constructor(carrier, session, parent) {
    super(carrier, session);
    this.#parent = parent;
  }

  /** @returns {any} */
  get #raw() {
    return this.carrier;
  }

  /** @param {string} name @param {number} port */
  connect(name, port) {
    this.#raw.onfinished = (/** @type {number} */ status) => this.onfinished?.(status);
    return this.#raw.connect(name, port);
  }

  /** @param {Uint8Array} record */
  deliver(record) {
    this.#parent?._unrefTimer?.();
    return super.deliver(Buffer.from(record.buffer));
  }

  /** @param {(string | Uint8Array)[]} pieces */
  writeAll(pieces) {
    this.#parent?._unrefTimer?.();
    this.start();
    const status = super.writeAll(pieces);
    if (status !== IN_PROGRESS) this.finishAtOnce(status);
    return IN_PROGRESS;
  }

  /**
   * Node reports even a write that the kernel took at once from the check phase.
   * @param {number} status
   */
  finishAtOnce(status) {
    inCheckPhase(
      bindCallback(() => void (this.#isClosed || super.finishAtOnce(status)), 'WRITEWRAP'),
    );
  }

  verifyError() {
    return this.session.verificationError ?? null;
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const parent = this.#parent;
    const closed = () => finishSteps(this.onclose?.());
    if (!parent) this.#raw.onclose = () => this.onclose?.();
    else if (parent._handle === this.carrier) parent.once('close', closed);
    else inCheckPhase(closed);
    parent?.destroy();
    super.close();
  }
}

const METHODS =
  'bind localAddress markAsHttp remoteAddress resetOnClose setKeepAlive setNoDelay setTypeOfService';
for (const name of METHODS.split(' ')) {
  /** @this {any} @param {unknown[]} args */
  const value = function (...args) {
    return this.carrier[name]?.(...args);
  };
  Object.defineProperty(TlsHandle.prototype, name, { value });
}
for (const name of ['fd', 'isTcp', 'writeQueueSize']) {
  Object.defineProperty(TlsHandle.prototype, name, {
    get() {
      return this.carrier[name];
    },
  });
}

/** Any duplex stream, as a carrier. */
class StreamCarrier {
  /** @type {((chunk: Uint8Array) => unknown) | undefined} */
  onread;
  /** @type {((status: number) => void) | undefined} */
  onend;
  /** @type {((status: number) => void) | undefined} */
  onfinished;
  #stream;

  /** @param {any} stream */
  constructor(stream) {
    this.#stream = stream.pause();
    stream.on('data', (/** @type {Buffer} */ chunk) => finishSteps(this.onread?.(chunk)));
    stream.on('end', () => this.onend?.(END_OF_FILE));
  }

  /**
   * From a tick, since the other end may answer within the call.
   * @param {'write' | 'end'} method
   * @param {Buffer} [bytes]
   */
  #send(method, bytes) {
    const finish = (/** @type {unknown} */ error) => this.onfinished?.(error ? codes.EPIPE : 0);
    process.nextTick(() => this.#stream[method](bytes, finish));
    return IN_PROGRESS;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    return this.#send('write', Buffer.from(bytes.buffer));
  }

  shutdown() {
    return this.#send('end');
  }

  readStart() {
    this.#stream.resume();
  }

  readStop() {
    this.#stream.pause();
  }

  ref() {
    this.#stream.ref?.();
  }

  unref() {
    this.#stream.unref?.();
  }

  /** The stream itself is destroyed as the handle's parent. */
  close() {
    this.onread = this.onend = this.onfinished = undefined;
  }
}

module.exports = { StreamCarrier, TlsHandle };
