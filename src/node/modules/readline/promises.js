'use strict';

const { invalidArgType } = require('../../../agent/errors');
const { validateBoolean, validateInteger } = require('../../../agent/validate');
const cursor = require('../../readline/cursor');
const { ASK, COMPLETE, BaseInterface } = require('../../readline/interface');
const process = require('../process');

class Interface extends BaseInterface {
  /**
   * @param {string} query
   * @param {{signal?: AbortSignal}} [options]
   */
  question(query, options) {
    return new Promise((resolve, reject) => this[ASK](query, options?.signal, resolve, reject));
  }

  /**
   * @param {string} text
   * @param {(error: unknown, result?: unknown) => void} callback
   */
  async [COMPLETE](text, callback) {
    let result;
    try {
      result = await this.completer(text);
    } catch (error) {
      return callback(error);
    }
    callback(null, result);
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
    if (!require('../stream').isWritable(output))
      throw invalidArgType('stream', 'Writable', output);
    this.#output = output;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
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

  /**
   * @param {number} x
   * @param {number} [y]
   */
  cursorTo(x, y = undefined) {
    validateInteger(x, 'x');
    validateInteger(y ?? 0, 'y');
    return this.#add(cursor.cursorTo, x, y);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(cursor.moveCursor, dx, dy);
  }

  /** @param {number} direction */
  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(cursor.clearLine, direction);
  }

  clearScreenDown() {
    return this.#add(cursor.clearScreenDown);
  }

  /**
   * @param {Function} command
   * @param {unknown[]} args
   */
  #add(command, ...args) {
    const write = (/** @type {string} */ codes) => {
      if (this.#autoCommit) process.nextTick(() => this.#output.write(codes));
      else this.#codes += codes;
    };
    command({ write }, ...args);
    return this;
  }
}

module.exports = {
  Interface,
  Readline,
  /** @param {ConstructorParameters<typeof BaseInterface>} args */
  createInterface: (...args) => new Interface(...args),
};
