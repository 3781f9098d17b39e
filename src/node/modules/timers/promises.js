'use strict';
const { abortError, illegalConstructor, invalidThis } = require('../../../agent/errors');
const validate = require('../../../agent/validate');
const timers = require('../../timers/timers_binding');

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/**
 * @param {unknown} delay
 * @param {Options} options
 */
function checkArguments(delay, options) {
  if (delay !== undefined) validate.validateNumber(delay, 'delay');
  validate.validateObject(options, 'options');
  const { signal, ref = true } = options;
  if (signal !== undefined) validate.validateAbortSignal(signal, 'options.signal');
  validate.validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

/**
 * Returns what stops listening.
 * @param {AbortSignal} signal
 * @param {() => void} listener
 */
function onAbort(signal, listener) {
  return require('../../events/abort_listener').addAbortListener(signal, listener)[Symbol.dispose];
}

/**
 * @template T
 * @param {unknown} delay
 * @param {Options} options
 * @param {(resolve: (value: T) => void) => NodeJS.Timeout | NodeJS.Immediate} start
 * @returns {Promise<T>}
 */
function schedule(delay, options, start) {
  /** @type {(() => void) | undefined} */
  let stopListening;
  const promise = new Promise((resolve, reject) => {
    const { signal, ref } = checkArguments(delay, options);
    const timer = start(resolve);
    if (!ref) timer.unref();
    if (!signal) return;
    stopListening = onAbort(signal, () => {
      timer[Symbol.dispose]();
      reject(abortError(signal));
    });
  });
  if (!stopListening) return promise;
  // Node's promise passes through one more here, which costs as many jobs.
  return new Promise((resolve, reject) => promise.finally(stopListening).then(resolve, reject));
}

/**
 * @template T
 * @param {number} [delay]
 * @param {T} [value]
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
function setTimeout(delay, value, options = {}) {
  return schedule(delay, options, (resolve) => timers.setTimeout(resolve, delay, value));
}

/**
 * @template T
 * @param {T} [value]
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
function setImmediate(value, options = {}) {
  return schedule(undefined, options, (resolve) => timers.setImmediate(resolve, value));
}

/**
 * Periods that pass while the consumer is busy are still yielded, even after an abort.
 * @template T
 * @param {number} [delay]
 * @param {T} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = checkArguments(delay, options);
  let owed = 0;
  /** @type {((outcome?: Promise<never>) => void) | undefined} */
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  const stopListening =
    signal &&
    onAbort(signal, () => {
      timers.clearInterval(interval);
      wake?.(Promise.reject(abortError(signal)));
      wake = undefined;
    });

  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    timers.clearInterval(interval);
    stopListening?.();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /**
   * @param {number} delay
   * @param {Options} [options]
   */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
