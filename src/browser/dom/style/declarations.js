'use strict';
// CSSStyleDeclaration. An element's `style` keeps nothing: its attribute is the only truth.

const { DOMException } = require('../../../web/dom_exception');
const { onceEach } = require('../scripted');
const { toDashed } = require('../views');
const { partsOf, setStyleText, styleText } = require('./style_binding');
const { partOf, settersOf, spell } = require('./values');

/** @typedef {Map<string, { value: string, important: boolean }>} Declarations */
/**
 * Where a style's declarations are kept. A computed style cannot be written, and looks each value up.
 * @typedef {object} Store
 * @property {() => Declarations} read
 * @property {(text: string) => void} [write]
 * @property {(name: string) => string} [lookUp]
 */

/** @param {string} name */
const propertyName = (name) => (name.startsWith('--') ? name : name.toLowerCase());

/** Those that are valid. @param {string} text */
function parse(text) {
  /** @type {Declarations} */
  const declarations = new Map();
  for (const [head, block] of partsOf(text)) {
    const [, given, written, priority] = /^([\w-]+)\s*:(.*?)(!\s*important)?$/is.exec(head) ?? [];
    const name = propertyName(given ?? '');
    const value = name && block === undefined && spell(name, written.trim());
    if (!value || (declarations.get(name)?.important && !priority)) continue;
    declarations.delete(name);
    declarations.set(name, { value, important: Boolean(priority) });
  }
  return declarations;
}

/** @param {Declarations} declarations */
const format = (declarations) =>
  [...declarations]
    .map(([name, { value, important }]) => `${name}: ${value}${important ? ' !important' : ''};`)
    .join(' ');

/** The last declaration that sets `name`, with its value for that. @param {Declarations} declarations @param {string} name */
function find(declarations, name) {
  const setters = settersOf(name);
  const entries = setters.length > 1 ? declarations : [[name, declarations.get(name)]];
  let found;
  for (const [declared, declaration] of /** @type {Declarations} */ (entries)) {
    const value =
      declaration && setters.includes(declared) && partOf(name, declared, declaration.value);
    if (value) found = { ...declaration, value };
  }
  return found;
}

/** @type {WeakMap<object, any>} */
const stores = new WeakMap();
/** @param {object} style @returns {Store} */
const storeOf = (style) => stores.get(style);

/** @param {object} style @param {Declarations} declarations */
function write(style, declarations) {
  const store = storeOf(style);
  if (store.write) return store.write(format(declarations));
  throw new DOMException(
    'These styles are computed, and so read-only.',
    'NoModificationAllowedError',
  );
}

/** The property that a member stands for. Other browsers' prefixes name none. @param {string | symbol} key */
function nameOf(key) {
  if (typeof key === 'symbol' || !/^[a-z][a-zA-Z-]*$|^-?webkit/i.test(key)) return undefined;
  if (/^(Moz|ms|O)[A-Z]|^(then|toJSON|nodeType)$/.test(key)) return undefined;
  return key === 'cssFloat' ? 'float' : toDashed(key).replace(/^webkit/, '-webkit');
}

class CSSStyleDeclaration {
  /** @param {Store} store */
  constructor(store) {
    /** @type {this} */
    const style = new Proxy(this, {
      has: (rest, key) => key in rest || nameOf(key) !== undefined,
      get(rest, key) {
        if (key in rest) return Reflect.get(rest, key, style);
        if (/^\d+$/.test(String(key))) return style.item(Number(key)) || undefined;
        const name = nameOf(key);
        return name && style.getPropertyValue(name);
      },
      set(rest, key, value) {
        const name = key in rest ? undefined : nameOf(key);
        if (name) style.setProperty(name, value);
        return Boolean(name) || Reflect.set(rest, key, value, style);
      },
    });
    stores.set(style, store);
    return style;
  }

  get cssText() {
    return format(storeOf(this).read());
  }

  set cssText(text) {
    write(this, parse(`${text ?? ''}`));
  }

  get length() {
    return storeOf(this).read().size;
  }

  /** @param {number} index */
  item(index) {
    return [...this][index] ?? '';
  }

  /** @param {string} name */
  getPropertyValue(name) {
    const { read, lookUp } = storeOf(this);
    const property = propertyName(`${name}`);
    return lookUp ? lookUp(property) : (find(read(), property)?.value ?? '');
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    return find(storeOf(this).read(), propertyName(`${name}`))?.important ? 'important' : '';
  }

  /** @param {string} name @param {unknown} given @param {string} [priority] */
  setProperty(name, given, priority) {
    const declarations = new Map(storeOf(this).read());
    const [property, before] = [propertyName(`${name}`), format(declarations)];
    const text = `${given ?? ''}`.trim();
    const value = text && !/!\s*important$|;$/.test(text) ? spell(property, text) : undefined;
    if (text && !value) return;
    for (const other of declarations.keys()) {
      if (other !== property && settersOf(other).includes(property)) declarations.delete(other);
    }
    if (value) declarations.set(property, { value, important: Boolean(priority) });
    else declarations.delete(property);
    if (format(declarations) !== before) write(this, declarations);
  }

  /** @param {string} name */
  removeProperty(name) {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }

  [Symbol.iterator]() {
    return storeOf(this).read().keys();
  }

  get [Symbol.toStringTag]() {
    return 'CSSStyleDeclaration';
  }
}

const lastRead = onceEach(() => ({ text: '', declarations: new Map() }));

/** @param {Element} element @returns {Declarations} */
function inlineDeclarations(element) {
  const [last, text] = [lastRead(element), styleText(element)];
  if (last.text !== text) Object.assign(last, { text, declarations: parse(text) });
  return last.declarations;
}

/** @param {Element} element */
const inlineStyleOf = (element) =>
  new CSSStyleDeclaration({
    read: () => inlineDeclarations(element),
    write: (text) => setStyleText(element, text),
  });

module.exports = { CSSStyleDeclaration, inlineStyleOf };
