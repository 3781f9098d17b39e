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
 * As in Node, only the main thread's `TZ` decides the time zone.
 * @param {string | symbol} name
 * @param {Record<string, string>} variables
 */
function noteChange(name, variables) {
  if (name !== 'TZ' || require('../worker/inherited').inherited) return;
  require('../../intl/zone_binding').setZone(variables.TZ);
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
    const stored =
      name === '' || Reflect.defineProperty(target, `${/** @type {string} */ (name)}`, field);
    noteChange(name, variables);
    return stored;
  };
  for (const [name, value] of entries) variables[name] = `${value}`;
  /** @type {ProxyHandler<typeof variables>} */
  const handler = {
    set,
    defineProperty: (target, name, descriptor) => set(target, name, plainValueOf(descriptor)),
    deleteProperty(target, name) {
      const deleted = Reflect.deleteProperty(target, name);
      noteChange(name, variables);
      return deleted;
    },
  };
  return new Proxy(variables, handler);
}

module.exports = { createEnv };
