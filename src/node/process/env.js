'use strict';

/** @param {PropertyDescriptor} descriptor */
function plainValueOf({ value, get, set, configurable, writable, enumerable }) {
  if (configurable && writable && enumerable) return value;
  const rule =
    get || set
      ? 'does not accept an accessor(getter/setter) descriptor'
      : 'only accepts a configurable, writable, and enumerable data descriptor';
  const { codedError } = require('../../agent/errors');
  throw codedError(TypeError, 'ERR_INVALID_OBJECT_DEFINE_PROPERTY', `'process.env' ${rule}`);
}

/**
 * `process.env`: whatever is stored becomes a string. It is this thread's own copy.
 * @param {Iterable<[string, unknown]>} entries
 * @returns {Record<string, string | undefined>}
 */
function createEnv(entries) {
  /** @type {Record<string, string>} */
  const variables = {};
  /** @type {(target: object, name: string | symbol, value: unknown) => boolean} */
  const set = (target, name, value) => {
    const field = { value: `${value}`, writable: true, enumerable: true, configurable: true };
    return name === '' || Reflect.defineProperty(target, `${/** @type {string} */ (name)}`, field);
  };
  for (const [name, value] of entries) variables[name] = `${value}`;
  /** @type {ProxyHandler<typeof variables>} */
  const handler = {
    set,
    defineProperty: (target, name, descriptor) => set(target, name, plainValueOf(descriptor)),
  };
  return new Proxy(variables, handler);
}

module.exports = { createEnv };
