'use strict';
// The engine carries the context along with promises, and scope.c along with callbacks.

const { validateObject } = require('../../agent/validate');
const { getContext, swapContext } = require('./async_binding');
const { AsyncResource } = require('./resource');

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: unknown}} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {any[]} */ ...args) =>
      callback(...args),
    );
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getContext();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    swapContext(new Map(getContext()).set(this, store));
  }

  /**
   * Only this storage is put back afterwards: what the callback enters in another stays.
   * @param {unknown} store
   * @param {Function} callback
   * @param {unknown[]} args
   */
  run(store, callback, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /**
   * @param {Function} callback
   * @param {unknown[]} args
   */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {unknown} store */
  withScope(store) {
    const outer = this.getStore();
    let isOpen = true;
    const dispose = () => {
      if (isOpen) this.enterWith(outer);
      isOpen = false;
    };
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }

  disable() {
    getContext()?.delete(this);
  }
}

module.exports = { AsyncLocalStorage };
