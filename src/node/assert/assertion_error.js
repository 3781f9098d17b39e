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

/** What `inspect` shows at most of a string that was compared. */
const SHOWN_LINES = 10;
const SHOWN_CHARACTERS = 512;

/** @param {unknown} value */
function shortened(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', SHOWN_LINES + 1);
  if (lines.length > SHOWN_LINES) return `${lines.slice(0, SHOWN_LINES).join('\n')}\n...`;
  // As in Node, the first characters are the ones that are dropped.
  return value.length > SHOWN_CHARACTERS ? `${value.slice(SHOWN_CHARACTERS)}...` : value;
}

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
    const { actual, expected } = this;
    Reflect.set(this, 'actual', shortened(actual));
    Reflect.set(this, 'expected', shortened(expected));
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Reflect.set(this, 'actual', actual);
      Reflect.set(this, 'expected', expected);
    }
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
