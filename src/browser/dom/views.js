'use strict';
// `classList`, `dataset` and `style`. They keep nothing: the attributes are the only truth.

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

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  get #tokens() {
    return [...new Set(this.value.match(/[^ \t\n\f\r]+/g))];
  }

  set #tokens(tokens) {
    if (tokens.length === 0 && !this.#element.hasAttribute('class')) return;
    this.value = [...new Set(tokens)].join(' ');
  }

  get value() {
    return this.#element.className;
  }

  set value(text) {
    this.#element.className = text;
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

/** A declaration's name and value; a semicolon in quotes or brackets does not end it. */
const DECLARATION = /([\w-]+)\s*:((?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])*)/g;

/** @param {string} text */
function parseDeclarations(text) {
  return new Map([...text.matchAll(DECLARATION)].map(([, name, value]) => [name, value.trim()]));
}

/** @param {Map<string, string>} declarations */
function formatDeclarations(declarations) {
  return [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');
}

/** Values are kept as they were written: nothing checks or computes them. @param {Element} element */
function makeStyle(element) {
  const read = () => parseDeclarations(element.getAttribute('style') ?? '');
  const style = {
    get cssText() {
      return formatDeclarations(read());
    },
    set cssText(text) {
      element.setAttribute('style', formatDeclarations(parseDeclarations(`${text}`)));
    },
    get length() {
      return read().size;
    },
    /** @param {string} name */
    getPropertyValue: (name) => read().get(name) ?? '',
    /** @param {string} name @param {unknown} value */
    setProperty(name, value) {
      const declarations = read();
      const text = `${value ?? ''}`.trim();
      if (text === (declarations.get(name) ?? '')) return;
      if (text) declarations.set(name, text);
      else declarations.delete(name);
      element.setAttribute('style', formatDeclarations(declarations));
    },
    /** @param {string} name */
    removeProperty(name) {
      const old = style.getPropertyValue(name);
      style.setProperty(name, '');
      return old;
    },
  };
  return new Proxy(style, {
    get: (_, key) =>
      typeof key === 'symbol' || key in style
        ? Reflect.get(style, key)
        : style.getPropertyValue(toDashed(key)),
    set(_, key, value) {
      if (typeof key === 'symbol' || key in style) return Reflect.set(style, key, value);
      style.setProperty(toDashed(key), value);
      return true;
    },
  });
}

module.exports = { DOMTokenList, makeDataset, makeStyle };
