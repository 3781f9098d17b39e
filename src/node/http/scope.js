'use strict';

const { announce, enter, leave, newScope } = require('../async/async_binding');

/**
 * A socket outlives the code that made it, so what a message emits runs in an async scope of its
 * own. The result calls a function there.
 * @param {object} resource
 * @param {string} type
 * @returns {<T>(action: () => T) => T}
 */
function scopeRunner(resource, type) {
  const scope = newScope(resource);
  announce(scope, type);
  return (action) => {
    const depth = enter(scope);
    try {
      return action();
    } finally {
      leave(depth);
    }
  };
}

module.exports = { scopeRunner };
