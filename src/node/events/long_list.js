'use strict';
// Taking a listener out of an array costs as much as the array is long. So a long one is held as a
// set while listeners come and go. Packages read `_events` directly: its entry is a getter
// meanwhile, which puts the array back.

/** @typedef {Function & {listener?: Function}} Listener */
/** @typedef {{listener: Listener}} Entry One addition of a listener. */

/** A list that has shrunk to this many listeners becomes an array again. */
const FEW = 16;

/** @type {(this: object, key: PropertyKey) => (Function & {list?: LongList}) | undefined} */
const lookUpGetter = Reflect.get(Object.prototype, '__lookupGetter__');

/** @param {Listener} listener */
const keysOf = (listener) => (listener.listener ? [listener, listener.listener] : [listener]);

class LongList {
  /** @type {Set<Entry>} */
  #entries = new Set();
  /** @type {Map<Function, Entry[]>} What removing a function can mean. Some may be gone. */
  #matches = new Map();
  #array;
  #events;
  #type;

  /**
   * Takes the place of the array that `events` has for `type`.
   * @param {Record<string | symbol, any>} events
   * @param {string | symbol} type
   */
  constructor(events, type) {
    this.#events = events;
    this.#type = type;
    this.#array = events[type];
    for (const listener of this.#array.splice(0)) this.push(listener);
    Object.defineProperty(events, type, {
      get: Object.assign(() => this.#dissolve(), { list: this }),
      set: this.#giveWayTo.bind(this),
    });
  }

  get length() {
    return this.#entries.size;
  }

  /** Whether the emitter has warned of a leak. */
  get warned() {
    return this.#array.warned;
  }

  set warned(value) {
    this.#array.warned = value;
  }

  /** @param {Listener} listener */
  push(listener) {
    const entry = { listener };
    this.#entries.add(entry);
    for (const key of keysOf(listener))
      if (!this.#matches.get(key)?.push(entry)) this.#matches.set(key, [entry]);
  }

  /**
   * Removes the last that is `listener`, or that `once()` has made of it. False if there is none.
   * @param {Function} listener
   */
  remove(listener) {
    const entry = this.#matches.get(listener)?.at(-1);
    if (!entry) return false;
    this.#entries.delete(entry);
    for (const key of keysOf(entry.listener)) {
      const matches = this.#matches.get(key) ?? [];
      while (matches.length > 0 && !this.#entries.has(matches[matches.length - 1])) matches.pop();
      if (matches.length === 0) this.#matches.delete(key);
    }
    if (this.length === FEW) this.#dissolve();
    return true;
  }

  #dissolve() {
    for (const { listener } of this.#entries) this.#array.push(listener);
    this.#entries.clear();
    this.#giveWayTo(this.#array);
    return this.#array;
  }

  /** @param {unknown} value */
  #giveWayTo(value) {
    Object.defineProperty(this.#events, this.#type, { value, writable: true });
  }
}

module.exports = {
  /** @type {(events: object, type: string | symbol) => LongList} */
  replaceArray: (events, type) => new LongList(events, type),
  /** @type {(events: object, type: string | symbol) => LongList | undefined} */
  listOf: (events, type) => lookUpGetter.call(events, type)?.list,
};
