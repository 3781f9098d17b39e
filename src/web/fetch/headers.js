'use strict';

const { makeInterface, showAs } = require('./support');

const TOKEN = /^[!#$%&'*+.^_`|~\w-]+$/;

/** @type {(list: import('./transport').HeaderList) => Headers} For a response that has come. */
let frozenHeaders;
/** @type {(headers: Headers) => import('./transport').HeaderList} In the order and case given. */
let listOfHeaders;

/** @param {unknown} name */
function normalizeName(name) {
  const text = `${name}`;
  if (!TOKEN.test(text)) throw new TypeError(`"${text}" is an invalid header name.`);
  return text.toLowerCase();
}

/** @param {unknown} value */
function normalizeValue(value) {
  const text = `${value}`;
  const isSpace = (/** @type {number} */ index) => ' \t\r\n'.includes(text[index]);
  let [start, end] = [0, text.length];
  while (start < end && isSpace(start)) start++;
  while (start < end && isSpace(end - 1)) end--;
  const trimmed = text.slice(start, end);
  if (/[\0\r\n\u0100-\uffff]/.test(trimmed)) {
    throw new TypeError(`"${trimmed}" is an invalid header value.`);
  }
  return trimmed;
}

/** What stands between the values of a header that is given several times. @param {string} name */
function separatorOf(name) {
  return name === 'cookie' ? '; ' : ', ';
}

/** @type {(count: number, needed: number, method: string) => void} */
function requireArguments(count, needed, method) {
  if (count >= needed) return;
  throw new TypeError(`Headers.${method} needs ${needed} argument(s), but was given ${count}.`);
}

class Headers {
  /** @type {Map<string, string[]>} By the name in lower case. */
  #values = new Map();
  /** @type {Map<string, string> | undefined} The names that were first written otherwise. */
  #spellings;
  /** @type {[string, string][] | undefined} What a walk sees, until the next change. */
  #sorted;
  #isFrozen = false;

  static {
    frozenHeaders = (list) => {
      const headers = new Headers();
      for (const [name, value] of list) headers.#add(name, value);
      headers.#isFrozen = true;
      return headers;
    };
    listOfHeaders = (headers) =>
      [...headers.#values.keys()].map((key) => [
        headers.#spellings?.get(key) ?? key,
        `${headers.get(key)}`,
      ]);
  }

  /** @param {any} init pairs, or an object */
  constructor(init = {}) {
    if (Object(init) !== init) throw new TypeError('Headers takes pairs, or an object.');
    if (#values in init) {
      for (const [key, values] of init.#values) this.#values.set(key, [...values]);
      this.#spellings = init.#spellings && new Map(init.#spellings);
      return;
    }
    for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof entry === 'string' ? [] : [...entry];
      if (pair.length !== 2) throw new TypeError('Each header must be a [name, value] pair.');
      this.append(pair[0], pair[1]);
    }
  }

  /** @type {(name: string, value: string) => void} */
  #add(name, value) {
    const values = this.#values.get(name);
    if (values) values.push(value);
    else this.#values.set(name, [value]);
  }

  /** @param {unknown} name */
  #nameToChange(name) {
    if (this.#isFrozen) throw new TypeError('immutable');
    this.#sorted = undefined;
    const text = `${name}`;
    const key = normalizeName(text);
    if (this.#values.has(key)) return key;
    if (key === text) this.#spellings?.delete(key);
    else (this.#spellings ??= new Map()).set(key, text);
    return key;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    requireArguments(arguments.length, 2, 'append');
    this.#add(this.#nameToChange(name), normalizeValue(value));
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    requireArguments(arguments.length, 2, 'set');
    this.#values.set(this.#nameToChange(name), [normalizeValue(value)]);
  }

  /** @param {unknown} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'delete');
    this.#values.delete(this.#nameToChange(name));
  }

  /** @param {unknown} name */
  get(name) {
    requireArguments(arguments.length, 1, 'get');
    const key = normalizeName(name);
    return this.#values.get(key)?.join(separatorOf(key)) ?? null;
  }

  /** @param {unknown} name */
  has(name) {
    requireArguments(arguments.length, 1, 'has');
    return this.#values.has(normalizeName(name));
  }

  getSetCookie() {
    return [...(this.#values.get('set-cookie') ?? [])];
  }

  #sort() {
    /** @type {[string, string][]} */
    const sorted = [];
    for (const name of [...this.#values.keys()].sort()) {
      const values = this.#values.get(name) ?? [];
      if (name === 'set-cookie') for (const value of values) sorted.push([name, value]);
      else sorted.push([name, values.join(separatorOf(name))]);
    }
    return sorted;
  }

  /** @returns {Generator<[string, string]>} */
  *entries() {
    for (let i = 0; i < (this.#sorted ??= this.#sort()).length; i++) {
      const pair = this.#sorted[i];
      yield [pair[0], pair[1]];
    }
  }

  *keys() {
    for (const [name] of this.entries()) yield name;
  }

  *values() {
    for (const [, value] of this.entries()) yield value;
  }

  /**
   * @param {(value: string, name: string, headers: Headers) => void} callback
   * @param {unknown} self
   */
  forEach(callback, self = undefined) {
    for (const [name, value] of this.entries()) callback.call(self, value, name, this);
  }
}

makeInterface(Headers);
Object.defineProperty(Headers.prototype, Symbol.iterator, {
  value: Headers.prototype.entries,
  writable: true,
  configurable: true,
});
showAs(Headers, (headers) => Object.fromEntries(listOfHeaders(headers)));

module.exports = { Headers, frozenHeaders, listOfHeaders, TOKEN };
