'use strict';
// Argument checks that throw what Node throws.

/** Loaded only when a check fails. */
function errors() {
  return require('./errors');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateString(value, name) {
  if (typeof value !== 'string') throw errors().invalidArgType(name, 'string', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBoolean(value, name) {
  if (typeof value !== 'boolean') throw errors().invalidArgType(name, 'boolean', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateFunction(value, name) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'Function', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/**
 * Neither null, an array nor a function.
 * @param {unknown} value
 * @param {string} name
 */
function validateObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'Object', value);
  }
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBuffer(value, name = 'buffer') {
  if (!ArrayBuffer.isView(value)) {
    throw errors().invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
  }
}

/**
 * NaN passes unless there is a bound.
 * @param {unknown} value
 * @param {string} name
 * @param {number} [min]
 * @param {number} [max]
 */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw errors().outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateInteger(
  value,
  name,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw errors().outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateUint32(value, name, positive = false) {
  validateInteger(value, name, positive ? 1 : 0, 2 ** 32 - 1);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {unknown[]} allowed
 */
function validateOneOf(value, name, allowed) {
  if (allowed.includes(value)) return;
  const shown = allowed.map((item) => (typeof item === 'string' ? `'${item}'` : String(item)));
  throw errors().invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
}

/**
 * `undefined` passes.
 * @param {unknown} signal
 * @param {string} name
 */
function validateAbortSignal(signal, name) {
  if (signal === undefined) return;
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw errors().invalidArgType(name, 'AbortSignal', signal);
  }
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateBuffer,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
};
