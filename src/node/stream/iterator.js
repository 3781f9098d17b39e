'use strict';
// `for await` over a readable stream. Unlike a generator, it answers at once when a chunk is there,
// and one job after the stream wakes it otherwise, as Node's does.

const { destroy, finished } = require('../modules/stream');
const { aggregateTwoErrors } = require('./errors');

/**
 * @typedef {object} Request
 * @property {'next' | 'return' | 'throw'} kind
 * @property {unknown} value
 * @property {(result: IteratorResult<unknown>) => void} resolve
 * @property {(error: unknown) => void} reject
 */

class StreamIterator {
  /** @type {Request[]} The first is being answered. */
  #requests = [];
  #destroyOnReturn;
  #done = false;
  /** @type {unknown} `undefined` while the stream lasts; then its error, or null. */
  #outcome;
  /** @type {(() => void) | null} */
  #stopWatching = null;
  #asleep = false;

  /**
   * @param {any} stream
   * @param {{destroyOnReturn?: boolean}} [options]
   */
  constructor(stream, options) {
    this.stream = stream;
    this.#destroyOnReturn = options?.destroyOnReturn !== false;
  }

  next() {
    return this.#ask('next', undefined);
  }

  /** @param {unknown} value */
  return(value) {
    return this.#ask('return', value);
  }

  /** @param {unknown} error */
  throw(error) {
    return this.#ask('throw', error);
  }

  /**
   * @param {Request['kind']} kind
   * @param {unknown} value
   */
  #ask(kind, value) {
    return new Promise((resolve, reject) => {
      if (this.#requests.push({ kind, value, resolve, reject }) === 1) this.#serve();
    });
  }

  #serve = () => {
    while (this.#requests.length > 0 && this.#answer(this.#requests[0])) this.#requests.shift();
  };

  #wake = () => {
    if (this.#asleep) Promise.resolve().then(this.#serve);
    this.#asleep = false;
  };

  /**
   * False if the request has to wait.
   * @param {Request} request
   */
  #answer(request) {
    if (request.kind === 'next' && !this.#done) {
      if (!this.#stopWatching) this.#watch();
      const chunk = this.stream.destroyed ? null : this.stream.read();
      if (chunk !== null) return this.#yield(request, chunk);
      this.#asleep = this.#outcome === undefined;
      if (this.#asleep) return false;
      if (this.#outcome) Object.assign(request, { kind: 'throw', value: this.#outcome });
    }

    if (request.kind === 'throw') {
      this.#outcome = this.#done ? request.value : aggregateTwoErrors(this.#outcome, request.value);
      request.reject(this.#outcome);
    } else {
      request.resolve({ done: true, value: request.value });
    }
    this.#finish();
    return true;
  }

  /**
   * @param {Request} request
   * @param {any} chunk
   */
  #yield(request, chunk) {
    if (typeof chunk?.then !== 'function') {
      request.resolve({ done: false, value: chunk });
      return true;
    }
    chunk.then(
      (/** @type {unknown} */ value) => {
        request.resolve({ done: false, value });
        this.#requests.shift();
        this.#serve();
      },
      (/** @type {unknown} */ error) => {
        Object.assign(request, { kind: 'throw', value: error });
        this.#serve();
      },
    );
    return false;
  }

  #watch() {
    this.stream.on('readable', this.#wake);
    this.#stopWatching = finished(this.stream, { writable: false }, (/** @type {any} */ error) => {
      this.#outcome = error ? aggregateTwoErrors(this.#outcome, error) : null;
      this.#wake();
    });
  }

  #finish() {
    const wasDone = this.#done;
    this.#done = true;
    if (wasDone || !this.#stopWatching) return;

    const mayDestroy = this.#outcome === undefined || this.stream._readableState.autoDestroy;
    if (mayDestroy && (this.#outcome || this.#destroyOnReturn)) {
      destroy(this.stream, null);
    } else {
      this.stream.off('readable', this.#wake);
      this.#stopWatching();
    }
  }
}

const asyncGeneratorPrototype = Object.getPrototypeOf(async function* () {}).prototype;
Object.setPrototypeOf(StreamIterator.prototype, Object.getPrototypeOf(asyncGeneratorPrototype));

module.exports = { StreamIterator };
