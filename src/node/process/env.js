'use strict';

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
  const handler = { set, defineProperty: (target, name, { value }) => set(target, name, value) };
  return new Proxy(variables, handler);
}

module.exports = { createEnv };
