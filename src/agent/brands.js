'use strict';
// Tests of a value's kind that, unlike `instanceof`, also hold for a value of another `vm` context.

const { classOf } = require('./inspect/introspect_binding');

/**
 * @template T
 * @param {T} sample
 * @returns {(value: unknown) => value is T}
 */
function like(sample) {
  const brand = classOf(sample);
  return /** @returns {value is T} */ (value) => classOf(value) === brand;
}

const isArrayBuffer = like(new ArrayBuffer(0));
const isSharedArrayBuffer = like(new SharedArrayBuffer(0));
const { isError: isNativeError } = /** @type {any} */ (Error);

module.exports = {
  isArrayBuffer,
  /** @type {(value: unknown) => value is ArrayBuffer | SharedArrayBuffer} */
  isAnyArrayBuffer: (value) => isArrayBuffer(value) || isSharedArrayBuffer(value),
  isDate: like(new Date(0)),
  /** @type {(value: unknown) => value is Error} */
  isError: (value) => isNativeError(value) || value instanceof Error,
  isRegExp: like(/./),
  isUint8Array: like(/** @type {Uint8Array} */ (new Uint8Array(0))),
};
