'use strict';
// vm.measureMemory(). What belongs to no one context, such as strings and code, widens each range.

const { validateObject, validateOneOf } = require('../../agent/validate');
const { gc } = require('../process/process_binding');
const { heapBytes } = require('../process/usage_binding');
const { setImmediate } = require('../timers/timers_binding');
const { measureContexts } = require('./vm_binding');

let hasWarned = false;

/** @param {boolean} isDetailed */
function measure(isDetailed) {
  gc();
  const sizes = measureContexts();
  const owned = sizes.reduce((sum, size) => sum + size);
  const shared = heapBytes() - owned;
  const [total, current, ...other] = [owned, ...sizes].map((size) => ({
    jsMemoryEstimate: size,
    jsMemoryRange: [size, size + shared],
  }));
  return isDetailed ? { total, current, other } : { total };
}

/** @param {import('node:vm').MeasureMemoryOptions} [options] */
function measureMemory(options = {}) {
  const warning = 'vm.measureMemory is an experimental feature and might change at any time';
  if (!hasWarned) require('../modules/process').emitWarning(warning, 'ExperimentalWarning');
  hasWarned = true;
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  validateOneOf(mode, 'options.mode', ['summary', 'detailed']);
  validateOneOf(execution, 'options.execution', ['default', 'eager']);
  return new Promise((resolve) => setImmediate(() => resolve(measure(mode === 'detailed'))));
}

module.exports = { measureMemory };
