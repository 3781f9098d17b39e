'use strict';
// The engine has no promise hooks, so no context follows an `await`. What works without them is
// here: resources, and the scopes that a program enters by hand.

const { codedError, missingFunctions } = require('../../agent/errors');
const { validateFunction, validateString } = require('../../agent/validate');

let lastId = 1;
let scope = { id: 1, triggerId: 0, resource: {} };

class AsyncResource {
  #scope;

  /**
   * @param {string} type
   * @param {number | {triggerAsyncId?: number}} [options]
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const given = typeof options === 'number' ? options : options.triggerAsyncId;
    const triggerId = given === undefined ? scope.id : given;
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      const message = `Invalid triggerAsyncId value: ${triggerId}`;
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    this.#scope = { id: ++lastId, triggerId, resource: this };
  }

  /**
   * @param {Function} callback
   * @param {unknown} self
   * @param {unknown[]} args
   */
  runInAsyncScope(callback, self, ...args) {
    const outer = scope;
    scope = this.#scope;
    try {
      return Reflect.apply(callback, self, args);
    } finally {
      scope = outer;
    }
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.triggerId;
  }

  /**
   * @param {Function} callback
   * @param {unknown} [self]
   */
  bind(callback, self) {
    validateFunction(callback, 'fn');
    const run = this.runInAsyncScope.bind(this, callback);
    /**
     * @this {unknown}
     * @param {unknown[]} args
     */
    function bound(...args) {
      return run(self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /**
   * @param {Function} callback
   * @param {string} [type]
   * @param {unknown} [self]
   */
  static bind(callback, type, self) {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, self);
  }
}

/** Packages make one as they load, and may never use it: so only its methods throw. */
class AsyncLocalStorage {}
Object.assign(AsyncLocalStorage, missingFunctions('AsyncLocalStorage', ['bind', 'snapshot']));
Object.assign(
  AsyncLocalStorage.prototype,
  missingFunctions('AsyncLocalStorage', ['disable', 'enterWith', 'exit', 'getStore', 'run']),
);

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  ...missingFunctions('async_hooks', ['createHook']),
  executionAsyncId: () => scope.id,
  executionAsyncResource: () => scope.resource,
  triggerAsyncId: () => scope.triggerId,
};
