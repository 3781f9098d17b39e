'use strict';
// Events as a promise, and as an async iterator.

const { listenOnce } = require('./abort_listener');
const { abortError, invalidArgType } = require('../../agent/errors');
const { validateAbortSignal, validateInteger, validateObject } = require('../../agent/validate');

/** Listeners, on emitters or event targets, that are taken back together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #undo = [];

  /**
   * @param {any} source
   * @param {string | symbol} type
   * @param {(...args: any[]) => void} listener
   * @param {'on' | 'once'} method
   */
  add(source, type, listener, method = 'on') {
    if (typeof source.on === 'function') {
      source[method](type, listener);
      this.#undo.push(() => source.removeListener?.(type, listener));
    } else if (typeof source.addEventListener === 'function') {
      if (method === 'once') listenOnce(source, String(type), listener);
      else source.addEventListener(type, listener);
      this.#undo.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /**
   * An emitter's 'error' event and the signal's abort both mean failure. To an event target,
   * 'error' is a type like any other.
   * @param {any} source
   * @param {string | symbol} awaited
   * @param {AbortSignal | undefined} signal
   * @param {(reason: unknown) => void} fail
   */
  addFailures(source, awaited, signal, fail) {
    if (awaited !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(abortError(signal)), 'once');
  }

  end() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/** @param {{signal?: AbortSignal}} options */
function liveSignalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

/**
 * Async, as in Node: the extra jobs of returning a promise are part of the order.
 * @param {any} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<any[]>}
 */
async function once(source, type, options = {}) {
  const signal = liveSignalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    /** @param {unknown[]} args */
    const succeed = (...args) => {
      subscriptions.end();
      resolve(args);
    };
    subscriptions.add(source, type, succeed, 'once');
    subscriptions.addFailures(source, type, signal, (reason) => {
      subscriptions.end();
      reject(reason);
    });
  });
}

/**
 * @typedef {object} StreamOptions
 * @property {AbortSignal} [signal]
 * @property {string[]} [close] types that end the iteration
 * @property {number} [highWaterMark]
 * @property {number} [highWatermark]
 * @property {number} [lowWaterMark]
 * @property {number} [lowWatermark]
 */

class EventIterator {
  #source;
  #high;
  #low;
  #subscriptions = new Subscriptions();
  /** @type {unknown[]} Events that nobody has asked for yet, from index `#taken` on. */
  #backlog = [];
  #taken = 0;
  /** @type {{resolve: Function, reject: Function}[]} */
  #requests = [];
  /** @type {unknown} */
  #failure;
  #isPaused = false;
  #isDone = false;

  /**
   * @param {any} source
   * @param {string | symbol} type
   * @param {StreamOptions} options
   * @param {(args: any[]) => unknown} valueOf
   */
  constructor(source, type, options, valueOf) {
    const signal = liveSignalOf(options);
    this.#source = source;
    this.#high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
    this.#low = options.lowWaterMark ?? options.lowWatermark ?? 1;
    validateInteger(this.#high, 'options.highWaterMark', 1);
    validateInteger(this.#low, 'options.lowWaterMark', 1);

    this.#subscriptions.add(source, type, (...args) => this.#receive(valueOf(args)));
    this.#subscriptions.addFailures(source, type, signal, (reason) => this.#fail(reason));
    for (const last of options.close ?? [])
      this.#subscriptions.add(source, last, () => this.return());
  }

  get #size() {
    return this.#backlog.length - this.#taken;
  }

  /** A live view of the backlog, under the symbol that Node gives it. */
  get [Symbol.for('nodejs.watermarkData')]() {
    const getters = { size: () => this.#size, isPaused: () => this.#isPaused };
    const data = { low: this.#low, high: this.#high };
    for (const [name, get] of Object.entries(getters))
      Object.defineProperty(data, name, { get, enumerable: true });
    return data;
  }

  /** @param {unknown} value */
  #receive(value) {
    const request = this.#requests.shift();
    if (request) {
      request.resolve({ done: false, value });
      return;
    }
    this.#backlog.push(value);
    if (!this.#isPaused && this.#size > this.#high) {
      this.#isPaused = true;
      this.#source.pause();
    }
  }

  #take() {
    const value = this.#backlog[this.#taken++];
    if (this.#taken > this.#size) {
      this.#backlog = this.#backlog.slice(this.#taken);
      this.#taken = 0;
    }
    if (this.#isPaused && this.#size < this.#low) {
      this.#isPaused = false;
      this.#source.resume();
    }
    return value;
  }

  /** @param {unknown} reason */
  #fail(reason) {
    const request = this.#requests.shift();
    if (request) request.reject(reason);
    else this.#failure = reason;
    this.return();
  }

  next() {
    if (this.#size > 0) return Promise.resolve({ done: false, value: this.#take() });
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) return Promise.reject(failure);
    if (this.#isDone) return this.return();
    return new Promise((resolve, reject) => this.#requests.push({ resolve, reject }));
  }

  return() {
    const end = { done: true, value: undefined };
    this.#subscriptions.end();
    this.#isDone = true;
    this.#isPaused = false;
    for (const request of this.#requests.splice(0)) request.resolve(end);
    return Promise.resolve(end);
  }

  /** @param {unknown} error */
  throw(error) {
    if (!(error instanceof Error)) {
      throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
    }
    this.#fail(error);
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

module.exports = { EventIterator, once };
