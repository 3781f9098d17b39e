'use strict';
// What each key of `crypto` holds. It is kept here so that `util.types` need not load `crypto`.

module.exports = {
  /** @type {WeakMap<any, any>} */
  cryptoKeys: new WeakMap(),
  /** @type {WeakMap<any, any>} */
  keyObjects: new WeakMap(),
};
