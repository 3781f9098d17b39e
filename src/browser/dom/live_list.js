'use strict';
// Lists that follow the document, for those whose members no selector describes.

const { version } = require('./dom_binding');

/** @type {WeakMap<object, () => any[]>} */
const readers = new WeakMap();

/** @param {object} list @returns {any[]} */
const itemsOf = (list) => readers.get(list)?.() ?? [];

/** @param {string | symbol} key */
const isIndex = (key) => typeof key === 'string' && /^(0|[1-9]\d*)$/.test(key);

/** @param {any} item @param {string} name */
const isNamed = (item, name) => item.id === name || item.getAttribute?.('name') === name;

class LiveList {
  /**
   * @param {() => any[]} read is asked again after each change to the tree or an attribute
   * @param {boolean} [followsEdits] and to a text or the state of a control
   */
  constructor(read, followsEdits = false) {
    /** @type {any[]} */
    let items = [];
    let seen = -1;
    /** @param {string | symbol} key */
    const lookUp = (key) => {
      if (isIndex(key)) return itemsOf(list)[Number(key)];
      return typeof key === 'symbol' || key in this
        ? undefined
        : (list.namedItem(key) ?? undefined);
    };
    /** @type {this} */
    const list = new Proxy(this, {
      get: (rest, key) => lookUp(key) ?? Reflect.get(rest, key, list),
      has: (rest, key) => key in rest || lookUp(key) !== undefined,
      ownKeys: () => Object.keys(itemsOf(list)),
      getOwnPropertyDescriptor: (_, key) =>
        isIndex(key) && lookUp(key)
          ? { value: lookUp(key), enumerable: true, configurable: true }
          : undefined,
    });
    readers.set(list, () => {
      const now = version(followsEdits);
      if (seen !== now) [items, seen] = [read(), now];
      return items;
    });
    return list;
  }

  get length() {
    return itemsOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return itemsOf(this)[index >>> 0] ?? null;
  }

  /** @param {string} name @returns {any} */
  namedItem(name) {
    return (name && itemsOf(this).find((item) => isNamed(item, name))) || null;
  }

  [Symbol.iterator]() {
    return Array.prototype.values.call(this);
  }

  get [Symbol.toStringTag]() {
    return this.constructor.name;
  }
}

/** @param {string} name of a global interface */
function listOfKind(name) {
  const List = class extends LiveList {};
  Object.defineProperties(List.prototype, Object.getOwnPropertyDescriptors(LiveList.prototype));
  Object.defineProperty(List.prototype, Symbol.toStringTag, { value: name });
  Object.setPrototypeOf(List.prototype, Reflect.get(globalThis, name).prototype);
  return List;
}

module.exports = {
  LiveList,
  ElementList: listOfKind('HTMLCollection'),
  NodeList: listOfKind('NodeList'),
  itemsOf,
};
