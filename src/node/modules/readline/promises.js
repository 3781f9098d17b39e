'use strict';

const cursor = require('../../readline/cursor');
const { ASK, BaseInterface } = require('../../readline/interface');
const process = require('../process');

class Interface extends BaseInterface {
  /**
   * @param {string} query
   * @param {{signal?: AbortSignal}} [options]
   */
  question(query, options) {
    return new Promise((resolve, reject) => this[ASK](query, options?.signal, resolve, reject));
  }
}

/** Collects cursor commands, to be sent together. */
class Readline {
  #output;
  #autoCommit;
  #codes = '';

  /**
   * @param {import('node:stream').Writable} output
   * @param {{autoCommit?: boolean}} [options]
   */
  constructor(output, options) {
    this.#output = output;
    this.#autoCommit = options?.autoCommit;
  }

  commit() {
    const codes = this.#codes;
    this.#codes = '';
    return new Promise((resolve) => this.#output.write(codes, resolve));
  }

  rollback() {
    this.#codes = '';
    return this;
  }

  /** @param {string} codes */
  #add(codes) {
    if (this.#autoCommit) process.nextTick(() => this.#output.write(codes));
    else this.#codes += codes;
  }

  static {
    for (const [name, command] of Object.entries(cursor)) {
      Reflect.set(
        this.prototype,
        name,
        /** @this {Readline} */ function (/** @type {number[]} */ ...args) {
          Reflect.apply(command, null, [{ write: this.#add.bind(this) }, ...args]);
          return this;
        },
      );
    }
  }
}

module.exports = {
  Interface,
  Readline,
  /** @param {ConstructorParameters<typeof BaseInterface>} args */
  createInterface: (...args) => new Interface(...args),
};
