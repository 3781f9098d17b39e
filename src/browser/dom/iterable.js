'use strict';
// The parts of NodeList and HTMLCollection that are written in JavaScript.

/** Lets `document.forms.login` be the form of that id or name. @param {any} prototype */
function exposeNamedItems(prototype) {
  /** @this {Iterable<Element>} @param {string} name */
  function namedItem(name) {
    const isNamed = (/** @type {Element} */ each) =>
      each.id === name || each.getAttribute('name') === name;
    return (name && [...this].find(isNamed)) || null;
  }
  /** @type {ProxyHandler<object>} */
  const lastResort = {
    get: (inherited, key, list) =>
      typeof key === 'symbol' || key in inherited || list === prototype || /^\d+$/.test(key)
        ? Reflect.get(inherited, key, list)
        : (namedItem.call(list, key) ?? undefined),
  };
  prototype.namedItem = namedItem;
  Object.setPrototypeOf(prototype, new Proxy({}, lastResort));
}

/**
 * Gives a list that has `length` and indexes the methods that Web IDL takes from arrays.
 * @param {any} prototype
 * @param {boolean} hasHelpers whether it has `forEach` and the like, or can only be iterated
 */
function makeIterable(prototype, hasHelpers) {
  const { values, keys, entries, forEach } = Array.prototype;
  if (hasHelpers) Object.assign(prototype, { values, keys, entries, forEach });
  else exposeNamedItems(prototype);
  Object.defineProperty(prototype, Symbol.iterator, {
    value: values,
    writable: true,
    configurable: true,
  });
}

module.exports = { makeIterable };
