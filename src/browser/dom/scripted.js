'use strict';
// The makings of the document's members that are written in JavaScript. An interface's members
// are a table of property descriptors, and interfaces.c lists their names.

const { requireBuiltin } = require('../../agent/agent_binding');

/** @typedef {Record<string, PropertyDescriptor>} Members */

/** @param {any} prototype @param {string} id */
function installMembers(prototype, id) {
  const members = requireBuiltin(id)[prototype[Symbol.toStringTag]];
  for (const [key, descriptor] of Object.entries(members)) {
    Object.defineProperty(prototype, key, { enumerable: true, configurable: true, ...descriptor });
  }
}

/**
 * @param {(self: any, ...parameters: any[]) => unknown} call
 * @returns {PropertyDescriptor}
 */
const method = (call) => ({
  writable: true,
  /** @param {unknown[]} parameters */
  value(...parameters) {
    return call(this, ...parameters);
  },
});

/**
 * @param {(self: any) => unknown} read
 * @param {(self: any, value: any) => unknown} [write]
 * @returns {PropertyDescriptor}
 */
const accessor = (read, write) => ({
  get() {
    return read(this);
  },
  set:
    write &&
    /** @this {unknown} */
    function (value) {
      write(this, value);
    },
});

/** A member that gyre lacks, and that says so. @param {string} name */
const missing = (name) =>
  method(() => {
    throw require('../../agent/errors').missingApi(name);
  });

/**
 * An object that is made once for each element.
 * @param {(element: any) => object} make
 * @param {(element: any, value: any) => unknown} [write]
 */
function view(make, write) {
  const views = new WeakMap();
  return accessor((element) => {
    if (!views.has(element)) views.set(element, make(element));
    return views.get(element);
  }, write);
}

/** @param {string} name of the attribute @param {(text: string | null) => unknown} [read] */
const reflect = (name, read = (text) => text ?? '') =>
  accessor(
    (element) => read(element.getAttribute(name)),
    (element, value) => element.setAttribute(name, value),
  );

/** @param {Element} element @param {string} name @param {unknown} present */
function setFlag(element, name, present) {
  if (present) element.setAttribute(name, '');
  else element.removeAttribute(name);
}

/** @param {string} name of the attribute */
const reflectFlag = (name) =>
  accessor(
    (element) => element.hasAttribute(name),
    (element, value) => setFlag(element, name, value),
  );

const textContent = accessor(
  (element) => element.textContent,
  (element, value) => (element.textContent = value),
);

module.exports = {
  installMembers,
  method,
  accessor,
  missing,
  view,
  reflect,
  reflectFlag,
  setFlag,
  textContent,
};
