'use strict';
// Autonomous custom elements. reactions.c says when each function here is called.

const { reportError } = require('../../agent/agent_binding');
const { DOMException } = require('../../web/dom_exception');
const { createPlainElement, watchCustomElements } = require('./dom_binding');

/** @typedef {{ name: string, Class: any, observed: Set<string> }} Definition */

/** @type {Document} */
const document = Reflect.get(globalThis, 'document');
/** By name, and by their class's prototype. @type {Map<unknown, Definition>} */
const definitions = new Map();
/** @type {Map<string, PromiseWithResolvers<unknown>>} */
const awaited = new Map();
/** `undefined` until the constructor has returned. @type {WeakMap<Element, Definition | undefined>} */
const upgraded = new WeakMap();
/** The element that the next `super()` is for. @type {Element | undefined} */
let upgrading;

/** @param {string} name */
function checkName(name) {
  if (/^[a-z][^A-Z\s/>]*$/.test(name) && name.includes('-')) return name;
  throw new DOMException(`"${name}" is not a valid custom element name`, 'SyntaxError');
}

/** @param {object} prototype of the class that is being constructed */
function construct(prototype) {
  const definition = definitions.get(prototype);
  if (!definition) throw new TypeError('Illegal constructor');
  const element = upgrading ?? createPlainElement(definition.name);
  if (!upgrading) upgraded.set(element, definition);
  upgrading = undefined;
  return Object.setPrototypeOf(element, prototype);
}

/** @param {Element} element @param {string} callback @param {unknown[]} parameters */
function react(element, callback, ...parameters) {
  try {
    upgraded.get(element)?.Class.prototype[callback]?.apply(element, parameters);
  } catch (error) {
    reportError(error);
  }
}

/** @param {Element} element @param {string} name @param {string | null} oldValue */
function attributeChanged(element, name, oldValue) {
  if (!upgraded.get(element)?.observed.has(name)) return;
  react(element, 'attributeChangedCallback', name, oldValue, element.getAttribute(name), null);
}

/** @param {Element} element */
function upgrade(element) {
  const definition = definitions.get(element.localName);
  if (!definition || upgraded.has(element) || element.ownerDocument !== document) return;
  const [names, { isConnected }] = [element.getAttributeNames(), element];
  upgraded.set(element, undefined);
  upgrading = element;
  try {
    new definition.Class();
  } catch (error) {
    upgrading = undefined;
    return reportError(error);
  }
  upgraded.set(element, definition);
  for (const name of names) attributeChanged(element, name, null);
  if (isConnected) react(element, 'connectedCallback');
}

/**
 * New markup is upgraded before what it replaces hears of its removal.
 * @param {[element: Element, hasEntered: boolean][]} moves
 */
function moved(moves) {
  const known = moves.filter(([element]) => upgraded.has(element));
  for (const [element, hasEntered] of moves) if (hasEntered) upgrade(element);
  for (const [element, hasEntered] of known) {
    react(element, hasEntered ? 'connectedCallback' : 'disconnectedCallback');
  }
}

class CustomElementRegistry {
  /** @param {string} name @param {any} Class @param {{ extends?: string }} [options] */
  define(name, Class, options) {
    if (typeof Class !== 'function') throw new TypeError("'constructor' is not a function.");
    if (options?.extends) throw require('../../agent/errors').missingApi('A customized built-in');
    if (definitions.has(checkName(`${name}`)) || definitions.has(Class.prototype)) {
      throw new DOMException(`"${name}" or its class is defined already`, 'NotSupportedError');
    }
    const definition = { name, Class, observed: new Set(Class.observedAttributes) };
    definitions.set(name, definition).set(Class.prototype, definition);
    watchCustomElements();
    [...document.getElementsByTagName(name)].forEach(upgrade);
    awaited.get(name)?.resolve(Class);
  }

  /** @param {string} name */
  get(name) {
    return definitions.get(`${name}`)?.Class;
  }

  /** @param {string} name */
  whenDefined(name) {
    if (definitions.has(checkName(name))) return Promise.resolve(this.get(name));
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name)?.promise;
  }
}

module.exports = {
  customElements: new CustomElementRegistry(),
  construct,
  upgrade,
  attributeChanged,
  moved,
};
