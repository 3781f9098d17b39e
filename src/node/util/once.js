'use strict';

/**
 * Only the first call is passed on.
 * @param {Function} callback
 */
function once(callback) {
  let called = false;
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  return function (...args) {
    if (called) return;
    called = true;
    callback.apply(this, args);
  };
}

module.exports = { once };
