'use strict';
// What node-inspect-extracted gets in place of its own stand-ins for Node's internals, which cannot
// see into promises, proxies or iterators.

const {
  copyIterator,
  formerClassName,
  nonIndexKeys,
  promiseDetails,
  proxyDetails,
} = require('./introspect_binding');
const types = require('./types');

const ONLY_ENUMERABLE = 2;
/** Listing the keys of a larger typed array would take many times its own memory. */
const MOST_ELEMENTS_SEARCHED = 2 ** 20;

/** Each level copies the text of those below it, so time grows with the cube of the depth. */
const MOST_LEVELS = 500;

/** The language's own classes. The package takes every global for one, and would ignore a Buffer's `toString`. */
const LANGUAGE_CLASSES =
  'AggregateError Array ArrayBuffer BigInt Boolean DataView Date Error EvalError ' +
  'FinalizationRegistry Function Iterator Map Number Object Promise RangeError ReferenceError ' +
  'RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError WeakMap WeakRef WeakSet';

/** The engine's message. */
const STACK_OVERFLOW = 'Maximum call stack size exceeded';

const uncurryThis = Function.prototype.bind.bind(Function.prototype.call);

/** @type {Record<string, any>} */
const irregular = {
  globalThis: Object.fromEntries(LANGUAGE_CLASSES.split(' ').map((name) => [name, true])),
  uncurryThis,
  internalBinding: () => ({ hasIntl: false }),
  ArrayPrototypePushApply: Function.prototype.apply.bind(Array.prototype.push),
  ErrorIsError: types.isNativeError,
  SafeMap: Map,
  SafeSet: Set,
  SafeWeakMap: WeakMap,
  SafeStringIterator: String,
  TypedArray: Object.getPrototypeOf(Uint8Array),
};

/**
 * "Keys" is `keys`, and "SymbolSplit" is `Symbol.split`.
 * @param {string} name
 * @returns {string | symbol}
 */
function keyNamed(name) {
  if (name.startsWith('Symbol')) return Reflect.get(Symbol, keyNamed(name.slice('Symbol'.length)));
  return name[0].toLowerCase() + name.slice(1);
}

/**
 * Node's "primordials" are built-ins by a flat name: `ObjectKeys`, `MapPrototypeGetSize`. The
 * package makes a thousand of them at load, and uses one in eight.
 * @param {string} name
 * @returns {any}
 */
function primordial(name) {
  if (name in irregular) return irregular[name];
  if (name in globalThis) return Reflect.get(globalThis, name);

  const [ownerName, member] = name.split(/Prototype(?!Of$)/);
  if (member === undefined) {
    const [, owner, key] = /^(JSON|.[a-z]+)(.+)/.exec(name) ?? [];
    return primordial(owner)[keyNamed(key)];
  }
  const { prototype } = primordial(ownerName);
  if (member === '') return prototype;
  if (keyNamed(member) in prototype) return uncurryThis(prototype[keyNamed(member)]);
  const key = keyNamed(member.slice('Get'.length));
  return uncurryThis(Object.getOwnPropertyDescriptor(prototype, key)?.get);
}

/**
 * What an iterator has yet to give, without moving it, and whether those are pairs.
 * @param {object} iterator
 * @returns {[any[], boolean]}
 */
function remainingEntries(iterator) {
  const [copy, ofEntries] = copyIterator(iterator);
  return [[...copy], ofEntries];
}

/**
 * An array's own keys, but for its indices.
 * @param {any} array
 * @param {boolean} onlyEnumerable
 */
function extraKeysOf(array, onlyEnumerable) {
  if (types.isTypedArray(array) && array.length > MOST_ELEMENTS_SEARCHED) return [];
  return nonIndexKeys(array, onlyEnumerable);
}

const util = {
  constants: { ALL_PROPERTIES: 0, ONLY_ENUMERABLE, kPending: 0, kRejected: 2 },
  getPromiseDetails: promiseDetails,

  /**
   * @param {object} array
   * @param {number} filter
   */
  getOwnNonIndexProperties: (array, filter) => extraKeysOf(array, filter === ONLY_ENUMERABLE),

  /**
   * @param {object} value
   * @param {boolean} withHandler
   */
  getProxyDetails(value, withHandler) {
    if (!types.isProxy(value)) return undefined;
    return withHandler ? proxyDetails(value) : proxyDetails(value)[0];
  },

  /**
   * The entries of a weak collection stay hidden.
   * @param {object} value
   * @param {boolean} isIterator
   */
  previewEntries(value, isIterator) {
    if (!isIterator) return [];
    const [items, arePairs] = remainingEntries(value);
    return [arePairs ? items.flat() : items, arePairs];
  },

  /** @param {object} value */
  getConstructorName: (value) =>
    formerClassName(value) ?? Object.prototype.toString.call(value).slice('[object '.length, -1),
};

/** The objects that are being shown, outermost first. Past its limit it throws, as Node's stack would. */
class Path extends Array {
  /** @param {unknown} object */
  push(object) {
    if (this.length >= MOST_LEVELS) throw new RangeError(STACK_OVERFLOW);
    return super.push(object);
  }
}

module.exports = {
  Path,
  errors: { isStackOverflowError: (/** @type {any} */ error) => error?.message === STACK_OVERFLOW },
  validators: require('../validate'),
  extraKeysOf,
  primordials: new Proxy({}, { get: (_, name) => primordial(String(name)) }),
  remainingEntries,
  types,
  util,
};
