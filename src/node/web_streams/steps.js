'use strict';
// Node's web streams. They follow the standard, but have errors of their own, and take another
// number of promise jobs for several steps. Those steps are here; the package does the rest.

const { errorClasses } = require('./errors');
const { addMembers } = require('./members');
const { operations } = require('./operations');

/** @typedef {import('./operations').Inner} Inner */
/** @typedef {(done: () => void, fail: (error: unknown) => void) => void} LateStep */

/**
 * A promise from `pull`, `write` or `transform` is awaited as it is. The standard wraps it in
 * another, which takes two jobs more.
 * @param {Function} step
 * @param {object} owner
 * @param {unknown[]} args
 */
function callStep(step, owner, args) {
  try {
    return Promise.resolve(Reflect.apply(step, owner, args));
  } catch (error) {
    return Promise.reject(error);
  }
}

/**
 * @param {Promise<unknown> | LateStep} result A function reports the end of its step by itself.
 * @param {() => void} done
 * @param {(error: unknown) => void} fail
 */
function afterStep(result, done, fail) {
  if (typeof result === 'function') result(done, fail);
  else result.then(done, fail);
}

/**
 * @param {Inner} stream a TransformStream
 * @param {unknown} chunk
 * @returns {Promise<void> | LateStep}
 */
function writeTransform(stream, chunk) {
  const { _transformStreamController: controller, _writable: writable } = stream;
  if (!stream._backpressure) return operations.transform(controller, chunk);
  return (done, fail) =>
    stream._backpressureChangePromise.then(() => {
      if (writable._state === 'erroring') Promise.reject(writable._storedError).catch(fail);
      else operations.transform(controller, chunk).then(done, fail);
    });
}

/** @param {Record<string, any>} classes */
function completeStreams(classes) {
  operations.replace({
    ...errorClasses,
    ...require('./sources'),
    ...require('./iterator'),
    ...require('./pipe'),
    // Node takes `pull: null` and the like as no callback.
    callback: (/** @type {unknown} */ given) => given || undefined,
    callStep,
    afterStep,
    writeTransform,
    abortTransform: async (/** @type {Inner} */ stream, /** @type {unknown} */ reason) =>
      operations.abortTransform(stream, reason),
  });
  addMembers(classes);
}

module.exports = { completeStreams };
