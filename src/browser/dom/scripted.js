'use strict';
// Helpers for the document's members that are written in JavaScript. An interface's members
// are a table of property descriptors, and C lists their names: see scripted_members_define().

const { requireBuiltin } = require('../../agent/agent_binding');

/** @type {(id: string, name: string, prototype: any) => PropertyDescriptor} */
const findMember = (id, name, prototype) => requireBuiltin(id)[prototype[Symbol.toStringTag]][name];

/** @type {(id: string, name: string, prototype: any) => Function} */
const findMethod = (id, name, prototype) => findMember(id, name, prototype).value;

/**
 * Reads a member, or writes `given[0]` to it, and puts it in the place of its stand-in.
 * @param {string} id @param {string} name @param {any} prototype @param {any} self
 * @param {unknown[]} given
 */
function useAccessor(id, name, prototype, self, ...given) {
  const member = findMember(id, name, prototype);
  // A stand-in is its own setter. A script may have wrapped it in the meantime.
  const { get, set } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  if (get && get === set) Object.defineProperty(prototype, name, member);
  return given.length === 0 ? member.get?.call(self) : member.set?.call(self, given[0]);
}

/**
 * @param {(self: any, ...parameters: any[]) => unknown} call
 * @returns {PropertyDescriptor}
 */
const method = (call) => ({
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
 * Makes the value for each object once.
 * @template T @param {(owner: any) => T} make @returns {(owner: any) => T}
 */
function onceEach(make) {
  const made = new WeakMap();
  return (owner) => made.get(owner) ?? made.set(owner, make(owner)).get(owner);
}

/**
 * An object that is made once for each element.
 * @param {(element: any) => object} make
 * @param {(element: any, value: any) => unknown} [write]
 */
const view = (make, write) => accessor(onceEach(make), write);

/**
 * An attribute that is not read as it is written; reflect.h has the plain kinds.
 * @param {string} name @param {(text: string | null, element: any) => unknown} read
 */
const reflect = (name, read) =>
  accessor(
    (element) => read(element.getAttribute(name), element),
    (element, value) => element.setAttribute(name, value),
  );

const textContent = accessor(
  (element) => element.textContent,
  (element, value) => (element.textContent = value),
);

/** @param {string} text */
const collapseSpaces = (text) => text.match(/[^ \t\n\f\r]+/g)?.join(' ') ?? '';

module.exports = {
  findMethod,
  useAccessor,
  method,
  accessor,
  missing,
  onceEach,
  view,
  reflect,
  textContent,
  collapseSpaces,
};
