'use strict';
// A property that records who reads and writes it.

const { invalidArgValue } = require('../../agent/errors');
const { validateInteger } = require('../../agent/validate');

/**
 * Gives the property's `mock`.
 * @param {object} object
 * @param {PropertyKey} name
 * @param {unknown[]} replacement a value, or none to keep the present one
 */
function mockProperty(object, name, replacement) {
  const descriptor = Object.getOwnPropertyDescriptor(object, name);
  if (!descriptor) throw invalidArgValue('propertyName', name, 'is not a property of the object');
  let value = replacement.length > 0 ? replacement[0] : Reflect.get(object, name);
  /** @type {object[]} */
  let accesses = [];
  /** @type {Map<number, unknown>} by the number of the access */
  const once = new Map();

  /** @type {(type: string, usual: unknown) => unknown} */
  function record(type, usual) {
    const number = accesses.length;
    const used = once.has(number) ? once.get(number) : usual;
    once.delete(number);
    accesses.push({ __proto__: null, type, value: used, stack: new Error() });
    return used;
  }

  /** @param {unknown} next */
  function set(next) {
    if (descriptor?.writable === false)
      throw invalidArgValue('propertyName', name, 'cannot be set');
    value = record('set', next);
  }

  const { configurable, enumerable } = descriptor;
  const get = () => record('get', value);
  Object.defineProperty(object, name, { configurable, enumerable, get, set });
  return {
    get accesses() {
      return [...accesses];
    },
    accessCount: () => accesses.length,
    mockImplementation: set,
    /** @type {(next: unknown, onAccess?: number) => void} */
    mockImplementationOnce(next, onAccess = accesses.length) {
      validateInteger(onAccess, 'onAccess', accesses.length);
      once.set(onAccess, next);
    },
    resetAccesses: () => void (accesses = []),
    restore: () => void Object.defineProperty(object, name, descriptor),
  };
}

module.exports = { mockProperty };
