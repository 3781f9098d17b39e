'use strict';
// Autonomous custom elements. reactions.c says when each function here is called.

const { reportError } = require('../../agent/agent_binding');
const { DOMException } = require('../../web/dom_exception');
const binding = require('./dom_binding');
const { onceEach } = require('./scripted');

/** @typedef {[what: string, ...details: any[]]} Reaction an upgrade, or a callback's name */
/** @typedef {{ name: string, Class: any, observed: Set<string>, callbacks: any }} Definition */

const CALLBACKS = ['connectedCallback', 'disconnectedCallback', 'attributeChangedCallback'];

/** @type {Document} */
const document = Reflect.get(globalThis, 'document');
/** By name, and by their class's prototype. @type {Map<unknown, Definition>} */
const definitions = new Map();
/** @type {Map<string, PromiseWithResolvers<unknown>>} */
const awaited = new Map();
/** `undefined` if the constructor threw. @type {WeakMap<Element, Definition | undefined>} */
const upgraded = new WeakMap();
const queueOf = onceEach(() => /** @type {Reaction[]} */ ([]));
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
  const element = upgrading ?? binding.createPlainElement(definition.name);
  if (!upgrading) binding.markCustom(element);
  upgraded.set(element, definition);
  upgrading = undefined;
  return Object.setPrototypeOf(element, prototype);
}

/** @param {Element} element */
function upgrade(element) {
  const definition = definitions.get(element.localName);
  if (!definition || upgraded.has(element) || element.ownerDocument !== document) return;
  /** @type {Reaction[]} */
  const reactions = element
    .getAttributeNames()
    .map((name) => ['attributeChangedCallback', name, null, element.getAttribute(name), null]);
  if (element.isConnected) reactions.push(['connectedCallback']);
  upgraded.set(element, undefined);
  upgrading = element;
  try {
    new definition.Class();
  } catch (error) {
    upgrading = undefined;
    upgraded.set(element, undefined);
    throw error;
  }
  binding.markCustom(element);
  queueOf(element).push(...reactions);
}

/** @param {Element} element @param {Reaction} reaction */
function perform(element, [what, ...details]) {
  const definition = upgraded.get(element);
  if (what === 'upgrade') upgrade(element);
  else if (what !== 'attributeChangedCallback' || definition?.observed.has(details[0])) {
    definition?.callbacks[what]?.apply(element, details);
  }
}

/**
 * Each element hears all that has happened to it before the next one hears anything.
 * @param {[Element, ...Reaction][]} noted
 */
function react(noted) {
  for (const [element, ...reaction] of noted) queueOf(element).push(reaction);
  for (const [element] of noted) {
    for (let reaction; (reaction = queueOf(element).shift());) {
      try {
        perform(element, reaction);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** @param {Node} root @param {string} [name] */
const upgradeWithin = (root, name) =>
  react(binding.findCandidates(root, name).map((element) => [element, 'upgrade']));

class CustomElementRegistry {
  /** @param {string} name @param {any} Class @param {{ extends?: string }} [options] */
  define(name, Class, options) {
    if (typeof Class !== 'function') throw new TypeError("'constructor' is not a function.");
    if (options?.extends) throw require('../../agent/errors').missingApi('A customized built-in');
    if (definitions.has(checkName(`${name}`)) || definitions.has(Class.prototype)) {
      throw new DOMException(`"${name}" or its class is defined already`, 'NotSupportedError');
    }
    const callbacks = Object.fromEntries(CALLBACKS.map((each) => [each, Class.prototype[each]]));
    const observed = new Set(callbacks.attributeChangedCallback && Class.observedAttributes);
    const definition = { name, Class, observed, callbacks };
    definitions.set(name, definition).set(Class.prototype, definition);
    binding.watchCustomElements();
    upgradeWithin(document, `${name}`);
    awaited.get(name)?.resolve(Class);
  }

  /** @param {string} name */
  get(name) {
    return definitions.get(`${name}`)?.Class;
  }

  /** @param {Function} Class */
  getName(Class) {
    return definitions.get(Class.prototype)?.name ?? null;
  }

  /** @param {Node} root */
  upgrade(root) {
    upgradeWithin(root);
  }

  /** @param {string} name */
  whenDefined(name) {
    if (definitions.has(checkName(name))) return Promise.resolve(this.get(name));
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name)?.promise;
  }
}

module.exports = {
  CustomElementRegistry,
  customElements: new CustomElementRegistry(),
  construct,
  react,
};
