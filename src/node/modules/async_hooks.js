'use strict';

const binding = require('../async/async_binding');

const outermostResource = {};

binding.startTracking();

module.exports = {
  AsyncLocalStorage: require('../async/local_storage').AsyncLocalStorage,
  AsyncResource: require('../async/resource').AsyncResource,
  createHook: require('../async/hooks').createHook,
  executionAsyncId: () => binding.currentId(),
  executionAsyncResource: () => binding.currentResource() ?? outermostResource,
  triggerAsyncId: () => binding.currentTriggerId(),
};
