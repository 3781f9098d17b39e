'use strict';
// localStorage and sessionStorage. Both begin empty, and last as long as the page.

/** @type {WeakMap<object, Map<string, string>>} */
const contents = new WeakMap();

/** @param {Storage} storage */
function itemsOf(storage) {
  const items = contents.get(storage);
  if (!items) throw new TypeError('Illegal invocation');
  return items;
}

class Storage {
  get length() {
    return itemsOf(this).size;
  }

  /** @param {number} index */
  key(index) {
    return [...itemsOf(this).keys()][index >>> 0] ?? null;
  }

  /** @param {unknown} key */
  getItem(key) {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  /** @param {unknown} key @param {unknown} value */
  setItem(key, value) {
    itemsOf(this).set(`${key}`, `${value}`);
  }

  /** @param {unknown} key */
  removeItem(key) {
    itemsOf(this).delete(`${key}`);
  }

  clear() {
    itemsOf(this).clear();
  }
}

/** Its items are also its properties. */
function makeStorage() {
  /** @type {Map<any, string>} */
  const items = new Map();
  /** @type {Storage} */
  const storage = new Proxy(new Storage(), {
    get: (methods, key) => (key in methods ? Reflect.get(methods, key, storage) : items.get(key)),
    has: (methods, key) => key in methods || items.has(key),
    set(_, key, value) {
      storage.setItem(key, value);
      return true;
    },
    deleteProperty(_, key) {
      items.delete(key);
      return true;
    },
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
  contents.set(storage, items);
  return storage;
}

module.exports = { Storage, localStorage: makeStorage(), sessionStorage: makeStorage() };
