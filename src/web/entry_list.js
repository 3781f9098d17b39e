'use strict';
// The named values of a URLSearchParams or a FormData, in order. No change walks the whole list.

/** @template Value @typedef {[name: string, value: Value]} Entry */

/** Up to so many removed entries are cut out one by one, which is quicker than a pass over all. */
const FEW = 4;

/** @template Value */
class EntryList {
  /** @type {Entry<Value>[]} */
  #entries = [];
  /** @type {Set<Entry<Value>>} Still among those, until their positions matter. */
  #removed = new Set();
  /** @type {Map<string, Entry<Value>[]>} */
  #byName = new Map();

  get size() {
    return this.#entries.length - this.#removed.size;
  }

  /** Valid until the next change. */
  get all() {
    const removed = this.#removed;
    if (removed.size === 0) return this.#entries;
    if (removed.size > FEW) this.#entries = this.#entries.filter((entry) => !removed.has(entry));
    else for (const entry of removed) this.#entries.splice(this.#entries.indexOf(entry), 1);
    removed.clear();
    return this.#entries;
  }

  /** @param {string} name */
  named(name) {
    return this.#byName.get(name) ?? [];
  }

  /** @param {string} name @param {Value} value */
  append(name, value) {
    /** @type {Entry<Value>} */
    const entry = [name, value];
    this.#entries.push(entry);
    if (!this.#byName.get(name)?.push(entry)) this.#byName.set(name, [entry]);
  }

  /** The first of that name keeps its place. @param {string} name @param {Value} value */
  set(name, value) {
    const [first] = this.named(name);
    if (!first) return this.append(name, value);
    first[1] = value;
    this.delete(name, (entry) => entry !== first);
  }

  /** @param {string} name @param {(entry: Entry<Value>) => boolean} [goes] */
  delete(name, goes = () => true) {
    const kept = this.named(name).filter((entry) => !(goes(entry) && this.#removed.add(entry)));
    if (kept.length > 0) this.#byName.set(name, kept);
    else this.#byName.delete(name);
    if (this.#removed.size > this.size) void this.all; // lets go of them
  }

  sort() {
    this.all.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  }
}

/**
 * Gives a class the members of a Web IDL iterable. Its iterators see later changes.
 * @param {Function} Class
 * @param {(instance: any) => EntryList<unknown>} listOf throws for anything else
 */
function makeIterable({ name, prototype }, listOf) {
  const tag = `${name} Iterator`;

  class EntryIterator extends Iterator {
    #owner;
    #pick;
    #position = 0;

    /** @param {unknown} owner @param {(entry: Entry<unknown>) => unknown} pick */
    constructor(owner, pick) {
      super();
      listOf(owner);
      this.#owner = owner;
      this.#pick = pick;
    }

    /** @param {any} iterator */
    static #entriesOf(iterator) {
      if (Object(iterator) === iterator && #owner in iterator) return listOf(iterator.#owner).all;
      throw require('../agent/errors').invalidThis(`${name}Iterator`);
    }

    /** @returns {IteratorResult<unknown, undefined>} */
    next() {
      const entry = EntryIterator.#entriesOf(this)[this.#position];
      if (!entry) return { done: true, value: undefined };
      this.#position++;
      return { done: false, value: this.#pick(entry) };
    }

    /** @type {(depth: number, options: object) => string} */
    [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
      const rest = EntryIterator.#entriesOf(this).slice(this.#position).map(this.#pick);
      if (depth < 0) return '[Object]';
      const { inspect } = require('../agent/inspect/inspect');
      const items = rest.map((item) => inspect(item, options));
      const isTall = inspect(rest, options).includes('\n');
      return isTall ? `${tag} {\n  ${items.join(',\n  ')} }` : `${tag} { ${items.join(', ')} }`;
    }
  }
  Reflect.deleteProperty(EntryIterator.prototype, 'constructor');
  Object.defineProperties(EntryIterator.prototype, {
    next: { enumerable: true },
    [Symbol.toStringTag]: { value: tag, configurable: true },
  });

  const members = {
    entries() {
      return new EntryIterator(this, ([key, value]) => [key, value]);
    },

    /** @param {Function} callback @param {unknown} self */
    forEach(callback, self = undefined) {
      listOf(this);
      require('../agent/validate').validateFunction(callback, 'callback');
      for (let i = 0, entry; (entry = listOf(this).all[i]); i++)
        callback.call(self, entry[1], entry[0], this);
    },

    keys() {
      return new EntryIterator(this, ([key]) => key);
    },

    values() {
      return new EntryIterator(this, ([, value]) => value);
    },
  };
  Object.assign(prototype, members);
  const iterate = { value: members.entries, writable: true, configurable: true };
  Object.defineProperty(prototype, Symbol.iterator, iterate);
}

module.exports = { EntryList, makeIterable };
