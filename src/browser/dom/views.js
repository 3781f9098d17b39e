'use strict';
// `classList` and `dataset`. They keep nothing: the attributes are the only truth.

const { DOMException } = require('../../web/dom_exception');

/** @param {string} name */
const toDashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
/** @param {string} name */
const toCamel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

/** @param {unknown} value */
function toToken(value) {
  const token = `${value}`;
  if (token === '') throw new DOMException('The token must not be empty.', 'SyntaxError');
  if (/[ \t\n\f\r]/.test(token)) {
    throw new DOMException(`The token '${token}' contains white space.`, 'InvalidCharacterError');
  }
  return token;
}

class DOMTokenList {
  #element;
  #name;

  /** @param {Element} element @param {string} name of the attribute */
  constructor(element, name) {
    this.#element = element;
    this.#name = name;
  }

  get #tokens() {
    return [...new Set(this.value.match(/[^ \t\n\f\r]+/g))];
  }

  set #tokens(tokens) {
    if (tokens.length === 0 && !this.#element.hasAttribute(this.#name)) return;
    this.value = [...new Set(tokens)].join(' ');
  }

  get value() {
    return this.#element.getAttribute(this.#name) ?? '';
  }

  set value(text) {
    this.#element.setAttribute(this.#name, text);
  }

  get length() {
    return this.#tokens.length;
  }

  /** @param {number} index */
  item(index) {
    return this.#tokens[index] ?? null;
  }

  /** @param {string} token */
  contains(token) {
    return this.#tokens.includes(`${token}`);
  }

  /** @param {string[]} tokens */
  add(...tokens) {
    this.#tokens = [...this.#tokens, ...tokens.map(toToken)];
  }

  /** @param {string[]} tokens */
  remove(...tokens) {
    const removed = tokens.map(toToken);
    this.#tokens = this.#tokens.filter((token) => !removed.includes(token));
  }

  /** @param {string} token @param {boolean} [force] */
  toggle(token, force = !this.contains(token)) {
    const present = this.contains(toToken(token));
    if (force && !present) this.add(token);
    if (!force && present) this.remove(token);
    return Boolean(force);
  }

  /** @param {string} old @param {string} replacement */
  replace(old, replacement) {
    const [from, to] = [old, replacement].map(toToken);
    if (!this.contains(from)) return false;
    this.#tokens = this.#tokens.map((token) => (token === from ? to : token));
    return true;
  }

  /** @param {(token: string, index: number, list: DOMTokenList) => void} callback */
  forEach(callback) {
    this.#tokens.forEach((token, index) => callback(token, index, this));
  }

  /** Vite asks a link about `modulepreload`. @param {string} token */
  supports(token) {
    if (this.#name !== 'rel') throw new TypeError('DOMTokenList has no supported tokens.');
    return /^(stylesheet|modulepreload|preload|prefetch|noopener|noreferrer)$/i.test(token);
  }

  values() {
    return this.#tokens.values();
  }

  keys() {
    return this.#tokens.keys();
  }

  entries() {
    return this.#tokens.entries();
  }

  [Symbol.iterator]() {
    return this.#tokens.values();
  }

  toString() {
    return this.value;
  }
}

// Indexes are the only properties that are not found before this point of the chain.
Object.setPrototypeOf(
  DOMTokenList.prototype,
  new Proxy(
    {},
    {
      get: (rest, key, list) =>
        /^\d+$/.test(String(key)) ? (list.item(key) ?? undefined) : Reflect.get(rest, key, list),
    },
  ),
);

/** @param {Element} element */
function makeDataset(element) {
  /** @param {string | symbol} key */
  const nameOf = (key) => `data-${toDashed(String(key))}`;
  /** @param {string | symbol} key */
  const read = (key) => element.getAttribute(nameOf(key));
  return new Proxy(
    {},
    {
      get: (rest, key) => read(key) ?? Reflect.get(rest, key),
      has: (rest, key) => read(key) !== null || key in rest,
      set(_, key, value) {
        element.setAttribute(nameOf(key), value);
        return true;
      },
      deleteProperty(_, key) {
        element.removeAttribute(nameOf(key));
        return true;
      },
      ownKeys: () =>
        element
          .getAttributeNames()
          .filter((name) => name.startsWith('data-'))
          .map((name) => toCamel(name.slice('data-'.length))),
      getOwnPropertyDescriptor: (_, key) =>
        read(key) === null
          ? undefined
          : { value: read(key), writable: true, enumerable: true, configurable: true },
    },
  );
}

module.exports = { DOMTokenList, makeDataset, toDashed };
