'use strict';
// From callbacks to promises, and back.

const { validateFunction } = require('../../agent/validate');
const process = require('../modules/process');

const custom = Symbol.for('nodejs.util.promisify.custom');
/** Names for the results of a callback that gets more than one: they become one object. */
const resultNames = Symbol.for('nodejs.util.promisify.customArgs');

/** @param {any} original */
function promisify(original) {
  validateFunction(original, 'original');
  if (original[custom]) {
    validateFunction(original[custom], 'util.promisify.custom');
    const value = original[custom];
    return Object.defineProperty(value, custom, { value, configurable: true });
  }

  /** @type {string[] | undefined} */
  const names = original[resultNames];
  /** @param {unknown[]} results */
  const combine = (results) =>
    names && results.length > 1
      ? Object.fromEntries(names.map((name, i) => [name, results[i]]))
      : results[0];

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...results: unknown[]) => void} */
      const callback = (error, ...results) => (error ? reject(error) : resolve(combine(results)));
      const result = Reflect.apply(original, this, [...args, callback]);
      if (!(result instanceof Promise)) return;
      const warning = 'Calling promisify on a function that returns a Promise is likely a mistake.';
      process.emitWarning(warning, 'DeprecationWarning', 'DEP0174');
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  Object.defineProperty(promised, custom, { value: promised, configurable: true });
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

/**
 * A callback tells failure by a truthy first argument.
 * @param {unknown} reason
 * @param {(error: unknown) => void} callback
 */
function failWith(reason, callback) {
  if (reason) return callback(reason);
  const { codedError } = require('../../agent/errors');
  const error = codedError(
    Error,
    'ERR_FALSY_VALUE_REJECTION',
    'Promise was rejected with falsy value',
  );
  callback(Object.assign(error, { reason }));
}

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');

  /**
   * @this {unknown}
   * @param {any[]} args
   */
  function withCallback(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    Reflect.apply(original, this, args).then(
      (/** @type {unknown} */ result) => process.nextTick(callback, null, result),
      (/** @type {unknown} */ reason) => process.nextTick(failWith, reason, callback),
    );
  }
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === 'number') descriptors.length.value++;
  if (typeof descriptors.name?.value === 'string') descriptors.name.value += 'Callbackified';
  return Object.defineProperties(withCallback, descriptors);
}

module.exports = { callbackify, promisify };
