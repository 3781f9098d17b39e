'use strict';
// A socket outlives the code that made it, so a message emits its events in an async scope of its
// own.

const { announce, destroy, enter, leave, newScope } = require('../async/async_binding');

class MessageScope {
  #scope;

  /**
   * @param {object} resource
   * @param {string} type for async_hooks
   */
  constructor(resource, type) {
    this.#scope = newScope(resource);
    announce(this.#scope, type);
  }

  /**
   * @template T
   * @param {() => T} action
   */
  run(action) {
    const depth = enter(this.#scope);
    try {
      return action();
    } finally {
      leave(depth);
    }
  }

  destroy() {
    destroy(this.#scope);
  }
}

module.exports = { MessageScope };
