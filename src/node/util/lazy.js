'use strict';
// Enumerable properties whose values are only made when they are first read.

/** To a spy, which goes by descriptors, these are plain values. So to describe one makes it. */
const { withLazy } = require('./lazy_binding');

/**
 * For values that are not to be made by one who only copies the object's descriptors.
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
