'use strict';
// Attributes as objects, and by namespace. An element knows each only by its whole name, so a
// namespace stands for its usual prefix.

const { DOMException } = require('../../web/dom_exception');
const { LiveList, itemsOf } = require('./live_list');
const { method, onceEach, view } = require('./scripted');

/** @type {Record<string, string | undefined>} */
const NAMESPACES = {
  xlink: 'http://www.w3.org/1999/xlink',
  xml: 'http://www.w3.org/XML/1998/namespace',
  xmlns: 'http://www.w3.org/2000/xmlns/',
};

/** The objects that have been made for an element's attributes, by name. */
const nodesOf = onceEach(() => /** @type {Map<string, Attr>} */ (new Map()));

class Attr {
  #name;
  #value = '';
  /** @type {Element | undefined} */
  #element;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {Attr} attribute @param {Element} element */
  static attach(attribute, element) {
    attribute.#element = element;
    attribute.#value = element.getAttribute(attribute.#name);
    nodesOf(element).set(attribute.#name, attribute);
    return attribute;
  }

  get ownerElement() {
    const element = this.#element;
    return element?.hasAttribute(this.#name) && nodesOf(element).get(this.#name) === this
      ? element
      : null;
  }

  get value() {
    return (this.#value = this.ownerElement?.getAttribute(this.#name) ?? this.#value);
  }

  set value(value) {
    this.#value = `${value}`;
    this.ownerElement?.setAttribute(this.#name, this.#value);
  }

  get name() {
    return this.#name;
  }

  get prefix() {
    const isForeign = this.#element && !('innerText' in this.#element);
    return (isForeign && /^(xlink|xml|xmlns):/.exec(this.#name)?.[1]) || null;
  }

  get localName() {
    return this.#name.slice(this.prefix ? this.prefix.length + 1 : 0);
  }

  get namespaceURI() {
    return NAMESPACES[this.prefix ?? ''] ?? null;
  }
}
const { name, value } = Object.getOwnPropertyDescriptors(Attr.prototype);
Object.defineProperties(Attr.prototype, {
  nodeName: name,
  nodeValue: value,
  textContent: value,
  nodeType: { value: 2 },
  specified: { value: true },
  [Symbol.toStringTag]: { value: 'Attr' },
});

/** @param {Element} element @param {string} given */
function getAttributeNode(element, given) {
  if (!element.hasAttribute(given)) return null;
  const own = 'innerText' in element ? `${given}`.toLowerCase() : `${given}`;
  return Attr.attach(nodesOf(element).get(own) ?? new Attr(own), element);
}

/** @param {Element} element @param {Attr} attribute */
function setAttributeNode(element, attribute) {
  const old = getAttributeNode(element, attribute.name);
  element.setAttribute(attribute.name, attribute.value);
  Attr.attach(attribute, element);
  return old;
}

/** @param {Element} element @param {Attr | null} attribute */
function removeAttributeNode(element, attribute) {
  if (attribute?.ownerElement !== element) {
    throw new DOMException('The element has no such attribute.', 'NotFoundError');
  }
  Attr.attach(attribute, element); // keeps its last value
  nodesOf(element).delete(attribute.name);
  element.removeAttribute(attribute.name);
  return attribute;
}

/** @type {WeakMap<object, any>} */
const owners = new WeakMap();

class NamedNodeMap extends LiveList {
  /** @param {Element} element */
  constructor(element) {
    super(() => element.getAttributeNames().map((each) => getAttributeNode(element, each)));
    owners.set(this, element);
  }

  /** @param {string} wanted */
  namedItem(wanted) {
    return itemsOf(this).find((attribute) => attribute.name === wanted);
  }

  /** @param {string} wanted */
  getNamedItem(wanted) {
    return getAttributeNode(owners.get(this), wanted);
  }

  /** @param {Attr} attribute */
  setNamedItem(attribute) {
    return setAttributeNode(owners.get(this), attribute);
  }

  /** @param {string} wanted */
  removeNamedItem(wanted) {
    return removeAttributeNode(owners.get(this), this.getNamedItem(wanted));
  }
}

/** @param {string | null} namespace @param {string} local */
function wholeName(namespace, local) {
  const prefix = Object.keys(NAMESPACES).find((each) => NAMESPACES[each] === namespace);
  return prefix && prefix !== local ? `${prefix}:${`${local}`.split(':').at(-1)}` : local;
}

/** @param {string} plain the method that takes no namespace */
const byNamespace = (plain) =>
  method((element, namespace, local, ...rest) =>
    element[plain](wholeName(namespace, local), ...rest),
  );

/** @param {Element} element @param {string} given @param {boolean} [force] */
function toggleAttribute(element, given, force = !element.hasAttribute(given)) {
  if (!force) element.removeAttribute(given);
  else if (!element.hasAttribute(given)) element.setAttribute(given, '');
  return Boolean(force);
}

exports.Attr = Attr;
exports.NamedNodeMap = NamedNodeMap;
exports.Element = {
  attributes: view((element) => new NamedNodeMap(element)),
  hasAttributes: method((element) => element.getAttributeNames().length > 0),
  toggleAttribute: method(toggleAttribute),
  getAttributeNode: method(getAttributeNode),
  setAttributeNode: method(setAttributeNode),
  removeAttributeNode: method(removeAttributeNode),
  getAttributeNS: byNamespace('getAttribute'),
  hasAttributeNS: byNamespace('hasAttribute'),
  setAttributeNS: byNamespace('setAttribute'),
  removeAttributeNS: byNamespace('removeAttribute'),
};
