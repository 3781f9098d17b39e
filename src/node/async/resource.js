'use strict';

const { codedError, plainly } = require('../../agent/errors');
const { validateFunction, validateString } = require('../../agent/validate');
const binding = require('./async_binding');
const { hasInitHook } = require('./hooks');

class AsyncResource {
  #scope;

  /**
   * @param {string} type
   * @param {number | {triggerAsyncId?: number, requireManualDestroy?: boolean}} [options]
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId = binding.currentId(), requireManualDestroy = false } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerAsyncId) || triggerAsyncId < -1) {
      const message = `Invalid triggerAsyncId value: ${plainly(triggerAsyncId)}`;
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', message);
    }
    if (type === '' && hasInitHook()) {
      throw codedError(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    }
    this.#scope = binding.newScope(this, triggerAsyncId, requireManualDestroy);
    binding.announce(this.#scope, type);
  }

  /**
   * @param {Function} callback
   * @param {unknown} self
   * @param {unknown[]} args
   */
  runInAsyncScope(callback, self, ...args) {
    const depth = binding.enter(this.#scope);
    try {
      return Reflect.apply(callback, self, args);
    } finally {
      binding.leave(depth);
    }
  }

  emitDestroy() {
    binding.destroy(this.#scope);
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

module.exports = { AsyncResource };
