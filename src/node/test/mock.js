'use strict';
// Functions and properties that record their use.

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');

/** @typedef {{ times?: number, getter?: boolean, setter?: boolean }} Options */

/** The `mock` of a mocked function. */
class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, Function>} by the number of the call */
  #once = new Map();
  #implementation;
  #times;
  #undo;

  /** @type {(original: Function, implementation: Function, times?: number, undo?: () => void) => any} */
  static wrap(original, implementation, times = Infinity, undo = undefined) {
    if (times !== Infinity) validate.validateInteger(times, 'options.times', 1);
    const restore = undo ?? (() => mock.mockImplementation(original));
    /** @type {MockFunctionContext} */
    const mock = new MockFunctionContext(implementation, times, restore);
    return new Proxy(original, {
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
      apply: (_, self, values) =>
        mock.#record(values, undefined, self, (next) => Reflect.apply(next, self, values)),
      construct: (target, values, newTarget) =>
        mock.#record(values, target, undefined, (next) =>
          Reflect.construct(next, values, newTarget),
        ),
    });
  }

  /**
   * @param {Function} implementation
   * @param {number} times
   * @param {() => void} undo
   */
  constructor(implementation, times, undo) {
    this.#implementation = implementation;
    this.#times = times;
    this.#undo = undo;
  }

  /** @type {(values: unknown[], target: unknown, self: unknown, run: (next: Function) => any) => any} */
  #record(values, target, self, run) {
    const number = this.#calls.length;
    const next = this.#once.get(number) ?? this.#implementation;
    this.#once.delete(number);
    if (number + 1 === this.#times) this.restore();
    let result, error;
    try {
      return (result = run(next));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      const call = { arguments: values, error, result, stack: new Error(), target };
      this.#calls.push({ __proto__: null, ...call, this: target ? result : self });
    }
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validate.validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @type {(implementation: Function, onCall?: number) => void} */
  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    validate.validateFunction(implementation, 'implementation');
    validate.validateInteger(onCall, 'onCall', this.#calls.length);
    this.#once.set(onCall, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    this.#undo();
  }
}

/** @type {(object: object | null, name: PropertyKey) => PropertyDescriptor | undefined} */
function findDescriptor(object, name) {
  if (!object) return undefined;
  return (
    Object.getOwnPropertyDescriptor(object, name) ??
    findDescriptor(Object.getPrototypeOf(object), name)
  );
}

/** @type {(name: unknown, label: string) => void} */
function validateKey(name, label) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw invalidArgType(label, ['string', 'symbol'], name);
  }
}

/**
 * Options may stand in the place of the functions before them.
 * @param {any[]} given
 * @param {string[]} names of the functions
 * @returns {[(Function | undefined)[], Options]}
 */
function splitOptions(given, names) {
  const at = names.findIndex((_, index) => given[index] && typeof given[index] === 'object');
  const functions = given.slice(0, at < 0 ? names.length : at);
  functions.forEach((each, index) => {
    if (each !== undefined) validate.validateFunction(each, names[index]);
  });
  const { [at < 0 ? names.length : at]: options = {} } = given;
  validate.validateObject(options, 'options');
  return [functions, options];
}

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {import('./mock_timers').MockTimers | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('./mock_timers').MockTimers)());
  }

  /** @param {unknown[]} given the original, an implementation and options; each is optional */
  fn(...given) {
    const [functions, { times }] = splitOptions(given, ['original', 'implementation']);
    const [original = function () {}, implementation = original] = functions;
    const mocked = MockFunctionContext.wrap(original, implementation, times);
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  /** @type {(object: object, name: PropertyKey, ...given: unknown[]) => Function} */
  method(object, name, ...given) {
    validateKey(name, 'methodName');
    if (typeof object !== 'function') validate.validateObject(object, 'object');
    const [[implementation], options] = splitOptions(given, ['implementation']);
    const { getter = false, setter = false, times } = options;
    validate.validateBoolean(getter, 'options.getter');
    validate.validateBoolean(setter, 'options.setter');
    if (getter && setter) {
      throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    }
    const part = getter ? 'get' : setter ? 'set' : 'value';
    const descriptor = findDescriptor(object, name) ?? {};
    const original = descriptor[part];
    if (typeof original !== 'function') {
      throw invalidArgValue('methodName', original, 'must be a method');
    }
    const undo = () => void Object.defineProperty(object, name, descriptor);
    const mocked = MockFunctionContext.wrap(original, implementation ?? original, times, undo);
    Object.defineProperty(object, name, { ...descriptor, [part]: mocked });
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  /** @type {(object: object, name: PropertyKey, ...given: unknown[]) => Function} */
  getter(object, name, ...given) {
    return this.#accessor('getter', object, name, given);
  }

  /** @type {(object: object, name: PropertyKey, ...given: unknown[]) => Function} */
  setter(object, name, ...given) {
    return this.#accessor('setter', object, name, given);
  }

  /** @type {(kind: 'getter' | 'setter', object: object, name: PropertyKey, given: unknown[]) => Function} */
  #accessor(kind, object, name, given) {
    const [[implementation], options] = splitOptions(given, ['implementation']);
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, implementation, { [kind]: true, ...options });
  }

  /** @type {(object: object, name: PropertyKey, ...replacement: unknown[]) => object} */
  property(object, name, ...replacement) {
    validate.validateObject(object, 'object');
    validateKey(name, 'propertyName');
    const mock = require('./mock_property').mockProperty(object, name, replacement);
    this.#mocks.push(mock);
    return new Proxy(object, {
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }

  /** @type {(specifier: string | URL, options?: object) => { restore(): void }} */
  module(specifier, options = {}) {
    if (typeof specifier !== 'string' && !specifier?.href)
      throw invalidArgType('specifier', ['string', 'URL'], specifier);
    const [, caller] = /** @type {any} */ (require('../modules/util')).getCallSites(2);
    const mock = require('./mock_module').mockModule(String(specifier), caller.scriptName, options);
    this.#mocks.push(mock);
    return mock;
  }

  /** The latest first, so that what was mocked twice gets its real value back. */
  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker };
