'use strict';

const cursor = require('../readline/cursor');
const { ASK, BaseInterface } = require('../readline/interface');
const { legacyClass } = require('../util/legacy_class');

class Interface extends BaseInterface {
  /**
   * @param {string} query
   * @param {any} options
   * @param {(line: string) => void} [callback]
   */
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (typeof answer === 'function') this[ASK](query, options?.signal, answer);
  }
}

Object.defineProperty(Interface.prototype.question, Symbol.for('nodejs.util.promisify.custom'), {
  get: () => require('./readline/promises').Interface.prototype.question,
});

module.exports = {
  Interface: legacyClass(Interface),
  ...cursor,
  /** @param {ConstructorParameters<typeof BaseInterface>} args */
  createInterface: (...args) => new Interface(...args),
  /**
   * @param {import('node:events').EventEmitter} input
   * @param {object} [settings]
   */
  emitKeypressEvents: (input, settings) =>
    require('../readline/keys').emitKeypressEvents(input, settings),
  get promises() {
    return require('./readline/promises');
  },
};
