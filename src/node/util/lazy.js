'use strict';

/**
 * Adds enumerable properties whose values are only made when first read.
 * @template {object} T
 * @param {T} object
 * @param {Record<string, () => unknown>} makers
 */
function withLazy(object, makers) {
  for (const [name, make] of Object.entries(makers)) {
    /** @param {unknown} value */
    const set = (value) => {
      Reflect.defineProperty(object, name, { value, writable: true });
      return value;
    };
    const get = () => set(make());
    Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
  }
  return object;
}

module.exports = { withLazy };
