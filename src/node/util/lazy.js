'use strict';
// Enumerable properties whose values are only made when they are first read.

/** Asking for such a property's descriptor makes its value too, so spies see a plain one. */
const { withLazy } = require('./lazy_binding');

/**
 * The same with real getters, so that copying the object's descriptors makes no value.
 * @param {object} object
 * @param {Record<string, () => unknown>} makers
 */
function withLazyGetters(object, makers) {
  for (const [name, make] of Object.entries(makers)) {
    /** @param {unknown} value */
    const set = (value) => {
      Reflect.defineProperty(object, name, { value, writable: true });
      return value;
    };
    const get = () => set(make());
    Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
  }
}

module.exports = { withLazy, withLazyGetters };
