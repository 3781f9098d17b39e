'use strict';
// The engine gives the error of Promise.any no message. Loading this module repairs that.

const native = Promise.any;

/** @param {unknown} reason */
function withMessage(reason) {
  if (!(reason instanceof AggregateError) || Object.hasOwn(reason, 'message')) return reason;
  const value = 'All promises were rejected';
  const hidden = { writable: true, configurable: true };
  return Object.defineProperties(reason, {
    message: { ...hidden, value },
    stack: { ...hidden, value: `AggregateError: ${value}` },
  });
}

const repaired = {
  /**
   * A further `then` would cost a job, so the reason is caught on its way into the promise.
   * @this {PromiseConstructor}
   * @param {Iterable<unknown>} iterable
   */
  any(iterable) {
    const Class = this;
    /** @param {(resolve: Function, reject: Function) => void} executor */
    function Completing(executor) {
      return new Class((resolve, reject) =>
        executor(resolve, (/** @type {unknown} */ reason) => reject(withMessage(reason))),
      );
    }
    Completing.resolve = (/** @type {unknown} */ value) => Class.resolve(value);
    return native.call(Completing, iterable);
  },
};

Object.assign(Promise, repaired);
