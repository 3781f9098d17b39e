'use strict';
// Node's constructors are older than classes. Packages call them without `new`, and inherit with
// `Socket.call(this)`. This lets a class be used in both ways.

/** @type {object | undefined} The object that a call without `new` is initialising. */
let adopted;

/**
 * What the first class of a family extends, in place of the constructor function `Base`.
 * @param {Function} Base
 * @returns {any}
 */
function legacyBase(Base) {
  /**
   * @this {object}
   * @param {unknown} [options]
   */
  function Bridge(options) {
    const self = adopted ?? this;
    adopted = undefined;
    Base.call(self, options);
    return self;
  }
  Bridge.prototype = Base.prototype;
  return Object.setPrototypeOf(Bridge, Base);
}

/**
 * The class as scripts see it.
 * @template {new (...args: any[]) => any} T
 * @param {T} Class
 * @param {() => void} [onPlainCall] hears of a call without `new`, unless a subclass makes it
 * @returns {T}
 */
function legacyClass(Class, onPlainCall) {
  const callable = new Proxy(Class, {
    apply(_, self, args) {
      if (Object.prototype.isPrototypeOf.call(Class.prototype, self)) adopted = self;
      else onPlainCall?.();
      try {
        return new Class(...args);
      } finally {
        adopted = undefined;
      }
    },
  });
  Class.prototype.constructor = callable;
  return callable;
}

module.exports = { legacyBase, legacyClass };
