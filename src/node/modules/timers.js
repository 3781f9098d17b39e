'use strict';
const binding = require('../timers/timers_binding');

module.exports = {
  setTimeout: binding.setTimeout,
  clearTimeout: binding.clearTimeout,
  setImmediate: binding.setImmediate,
  clearImmediate: binding.clearImmediate,
  setInterval: binding.setInterval,
  clearInterval: binding.clearInterval,
  get promises() {
    return require('./timers/promises');
  },
};
