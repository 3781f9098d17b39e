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

/** @param {unknown} value */
function toText(value) {
  const isPlain = ['string', 'number', 'boolean'].includes(typeof value);
  if (!isPlain && require('./options').warnsOfPending()) {
    const warning =
      'Assigning any value other than a string, number, or boolean to a process.env property is ' +
      'deprecated. Please make sure to convert the value to a string before setting process.env ' +
      'with it.';
    require('../util/warn_once').warnOnce(warning, 'DEP0104');
  }
  return `${value}`;
}

/** The variables behind `process.env`. */
class Store {
  /** @type {Record<string, string>} */
  variables = {};
  /** @type {((name: string, value: string | undefined) => void) | undefined} By script. */
  onChange;

  /** @type {ProxyHandler<Record<string, string>>} */
  handler = {
    set: (_, name, value) => this.#change(`${/** @type {string} */ (name)}`, toText(value)),
    defineProperty: (_, name, descriptor) =>
      this.#change(`${/** @type {string} */ (name)}`, `${plainValueOf(descriptor)}`),
    preventExtensions: () => false,
    deleteProperty: (_, name) => typeof name === 'symbol' || this.#change(name, undefined),
  };

  /**
   * As in Node, only the main thread's `TZ` decides the time zone.
   * @param {string} name
   * @param {string | undefined} value
   */
  put(name, value) {
    const field = { value, writable: true, enumerable: true, configurable: true };
    if (value === undefined) delete this.variables[name];
    else Object.defineProperty(this.variables, name, field);
    if (name !== 'TZ' || require('../worker/inherited').inherited) return;
    require('../../intl/zone_binding').setZone(value);
  }

  /**
   * @param {string} name
   * @param {string | undefined} value
   */
  #change(name, value) {
    // The system's variables are C strings, in the form NAME=value.
    [name, value] = [name.split('\0')[0], value?.split('\0')[0]];
    if (name === '' || name.includes('=')) return true;
    this.put(name, value);
    this.onChange?.(name, value);
    return true;
  }
}

const store = new Store();

/**
 * `process.env`: whatever is stored becomes a string. It is this thread's own copy.
 * @param {Iterable<[string, unknown]>} entries
 * @returns {Record<string, string | undefined>}
 */
function createEnv(entries) {
  for (const [name, value] of entries) store.variables[name] = `${value}`;
  return new Proxy(store.variables, store.handler);
}

module.exports = { createEnv, store };
