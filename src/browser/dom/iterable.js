'use strict';

/**
 * Gives a list that has `length` and indexes the methods that Web IDL takes from arrays.
 * @param {any} prototype
 * @param {boolean} hasHelpers whether it has `forEach` and the like, or can only be iterated
 */
function makeIterable(prototype, hasHelpers) {
  const { values, keys, entries, forEach } = Array.prototype;
  if (hasHelpers) Object.assign(prototype, { values, keys, entries, forEach });
  Object.defineProperty(prototype, Symbol.iterator, {
    value: values,
    writable: true,
    configurable: true,
  });
}

module.exports = { makeIterable };
