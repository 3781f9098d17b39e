'use strict';
const { emitWarning } = require('../process/warnings');

/** @type {Set<string>} */
const warnedOf = new Set();

/**
 * An overflow is reported each time, and the other two once.
 * @param {number} delay
 */
function warnOfDelay(delay) {
  const [name, fault] =
    delay > 0
      ? ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer']
      : delay < 0
        ? ['TimeoutNegativeWarning', 'is a negative number']
        : ['TimeoutNaNWarning', 'is not a number'];
  if (warnedOf.has(name)) return;
  if (!(delay > 0)) warnedOf.add(name);
  emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, name);
}

module.exports = { warnOfDelay };
