'use strict';
// How many assertions and subtests a test says that it will have.

const { invalidArgType } = require('../../agent/errors');
const { validateObject, validateUint32 } = require('../../agent/validate');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { validateDelay } = require('./options');

class Plan {
  #expected;
  #actual = 0;
  #wait;
  #onMet = () => {};

  /**
   * @param {number} expected
   * @param {{ wait?: boolean | number }} options
   */
  constructor(expected, options = {}) {
    validateUint32(expected, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateDelay(wait, 'options.wait');
    else if (typeof wait !== 'boolean')
      throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.#expected = expected;
    this.#wait = wait;
  }

  count() {
    if (++this.#actual === this.#expected) this.#onMet();
  }

  async check() {
    const [expected, wait] = [this.#expected, this.#wait];
    if (this.#actual === expected) return;
    if (wait === false) {
      throw new Error(`plan expected ${expected} assertions but received ${this.#actual}`);
    }
    await new Promise((resolve, reject) => {
      const expire = () => {
        const counts = `${this.#actual} assertions when expecting ${expected}`;
        reject(new Error(`plan timed out after ${wait}ms with ${counts}`));
      };
      const timer = wait === true ? undefined : setTimeout(expire, wait);
      this.#onMet = () => resolve(clearTimeout(timer));
    });
  }
}

module.exports = { Plan };
