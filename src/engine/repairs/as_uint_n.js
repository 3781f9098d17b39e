'use strict';
// The engine's BigInt.asUintN leaves a result of 64 bits or more negative.

/**
 * @param {unknown} bits
 * @param {unknown} value
 */
const asUintN = (bits, value) => {
  const width = Math.trunc(+(/** @type {number} */ (bits))) || 0;
  const signed = BigInt.asIntN(width, /** @type {bigint} */ (value));
  return signed < 0n ? signed + (1n << BigInt(width)) : signed;
};

module.exports = { asUintN };
