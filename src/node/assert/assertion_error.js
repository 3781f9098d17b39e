'use strict';

const { validateObject } = require('../../agent/validate');

/**
 * @typedef {object} Failure
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 * @property {unknown} [message]
 * @property {'simple' | 'full'} [diff] whether a long message is cut
 * @property {Function} [stackStartFn] the stack begins with its caller
 */

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    validateObject(options, 'options');
    super(require('./messages').describeFailure(options));
    const name = { writable: true, configurable: true };
    // The stack takes its first line from the name when it is first read, and shows the code there.
    Object.defineProperty(this, 'name', { ...name, value: 'AssertionError [ERR_ASSERTION]' });
    Error.captureStackTrace(this, options.stackStartFn);
    void this.stack;
    this.name = 'AssertionError';

    this.generatedMessage = !options.message;
    this.code = 'ERR_ASSERTION';
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
    this.diff = options.diff ?? 'simple';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message already shows the values in depth.
   * @param {number} _depth
   * @param {object} options
   * @param {Function} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

/**
 * A failure whose message says more than the operator can.
 * @param {Failure} failure
 * @param {string} fallback for when the caller gave no message
 */
function explained(failure, fallback) {
  const error = new AssertionError({ ...failure, message: failure.message || fallback });
  error.generatedMessage = !failure.message;
  return error;
}

module.exports = { AssertionError, explained };
