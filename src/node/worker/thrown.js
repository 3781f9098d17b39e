'use strict';
// Carries a worker's uncaught exception to its parent. Structured clone alone would lose an error's
// class name, its `code` and the like, and would refuse some values outright.

const { isError } = require('../../agent/brands');
const { structuredClone } = require('../../web/messaging/structured_clone');

/**
 * @typedef {object} Thrown
 * @property {unknown} value
 * @property {string} [className]
 * @property {Record<string, PropertyDescriptor>} [properties]
 */

/**
 * @template T
 * @param {() => T} read
 * @returns {[T] | []} a clone, unless reading or cloning fails
 */
function tryClone(read) {
  try {
    return [structuredClone(read())];
  } catch {
    return [];
  }
}

/** @param {Error} error */
function propertiesOf(error) {
  /** @type {Record<string, PropertyDescriptor>} */
  const properties = {};
  for (const key of new Set(['name', 'message', ...Object.getOwnPropertyNames(error)])) {
    const enumerable = Object.prototype.propertyIsEnumerable.call(error, key);
    for (const value of tryClone(() => Reflect.get(error, key))) {
      properties[key] = { value, enumerable, writable: true, configurable: true };
    }
  }
  return properties;
}

/**
 * @param {unknown} value
 * @returns {Thrown}
 */
function preserve(value) {
  if (isError(value)) {
    const classes = [
      TypeError,
      RangeError,
      SyntaxError,
      ReferenceError,
      URIError,
      EvalError,
      AggregateError,
    ];
    const className = classes.find((Class) => value instanceof Class)?.name ?? 'Error';
    return { value: undefined, className, properties: propertiesOf(value) };
  }
  if (typeof value === 'symbol') return { value: value.description, className: 'Symbol' };
  const showsItself = Symbol.for('nodejs.util.inspect.custom') in Object(value);
  const clones = showsItself ? [] : tryClone(() => value);
  return {
    value: clones.length ? clones[0] : require('../../agent/inspect/inspect').inspect(value),
  };
}

/** @param {Thrown} thrown */
function revive({ value, className, properties = {} }) {
  if (!className) return value;
  if (className === 'Symbol') return Symbol.for(String(value));
  const error = Object.setPrototypeOf(new Error(), Reflect.get(globalThis, className).prototype);
  delete error.stack;
  return Object.defineProperties(error, properties);
}

module.exports = { preserve, revive };
