'use strict';

const { isError, isRegExp } = require('../../agent/brands');
const { AssertionError, explained } = require('../assert/assertion_error');
const { codedError, invalidArgType, missingArgs } = require('../../agent/errors');

/** @typedef {{diff?: 'simple' | 'full', skipPrototype?: boolean, strict?: boolean}} Options */
/** @typedef {(actual: any, expected: any, options?: Options) => boolean} Test */

/** Where an `Assert` keeps its options. A method that is called by itself has none. */
const OPTIONS = Symbol('options');

const formatting = () => require('../../agent/inspect/inspect');

/**
 * The message that the caller asked for. An error in its place is thrown.
 * @param {unknown[]} args a format and its values, or a function of the two compared values
 * @param {unknown} actual
 * @param {unknown} expected
 */
function messageFrom(args, actual, expected) {
  const [message] = args;
  if (message === undefined || message === null) return undefined;
  if (isError(message)) throw message;
  if (typeof message === 'function') return message(actual, expected);
  if (typeof message !== 'string') throw invalidArgType('message', ['string', 'function'], message);
  return args.length > 1 ? formatting().format(...args) : message;
}

/** @param {unknown[]} args */
function ok(...args) {
  if (args[0]) return;
  const [actual, ...rest] = args;
  const failure = {
    actual,
    expected: true,
    operator: '==',
    message: messageFrom(rest, actual, true),
    stackStartFn: ok,
  };
  if (args.length === 0) throw explained(failure, 'No value argument passed to `assert.ok()`');
  const call = !failure.message && require('../assert/call_text').textOfCurrentCall();
  if (call) throw explained(failure, `The expression evaluated to a falsy value:\n\n  ${call}\n`);
  throw new AssertionError(failure);
}

/**
 * @param {string} name
 * @param {Test} holds
 */
function comparison(name, holds, operator = name) {
  /**
   * @this {any}
   * @param {unknown[]} args
   */
  function compare(...args) {
    if (args.length < 2) throw missingArgs('actual', 'expected');
    const options = this?.[OPTIONS];
    if (holds(args[0], args[1], options)) return;
    const [actual, expected, ...rest] = args;
    const message = messageFrom(rest, actual, expected);
    const diff = options?.diff;
    throw new AssertionError({ actual, expected, operator, message, diff, stackStartFn: compare });
  }
  return Object.defineProperty(compare, 'name', { value: name });
}

/**
 * @param {'loose' | 'strict' | 'partial'} kind
 * @returns {Test}
 */
function deeply(kind) {
  return (a, b, options) =>
    require('../util/deep_equal').isDeepEqual(a, b, kind, options?.skipPrototype);
}

/**
 * @param {Test} test
 * @returns {Test}
 */
function not(test) {
  return (a, b, options) => !test(a, b, options);
}

/** @type {Test} */
const loosely = (a, b) => a == b || Object.is(a, b); // eslint-disable-line eqeqeq

/**
 * @param {string} operator
 * @param {boolean} mustMatch
 */
function matching(operator, mustMatch) {
  /** @type {(this: any, actual: unknown, expected: unknown, ...rest: unknown[]) => void} */
  function match(actual, expected, ...rest) {
    if (!isRegExp(expected)) throw invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === mustMatch) return;

    const shown = formatting().inspect(actual);
    const complaint =
      typeof actual === 'string'
        ? `The input ${mustMatch ? 'did not' : 'was expected to not'} match the regular expression ${expected}. Input:\n\n${shown}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${shown})`;
    const message = messageFrom(rest, actual, expected);
    const diff = this?.[OPTIONS]?.diff;
    throw explained({ actual, expected, operator, message, diff, stackStartFn: match }, complaint);
  }
  return Object.defineProperty(match, 'name', { value: operator });
}

/**
 * @this {any}
 * @param {unknown} [message]
 */
function fail(message) {
  if (isError(message)) throw message;
  const failure = { operator: 'fail', message, diff: this?.[OPTIONS]?.diff, stackStartFn: fail };
  throw message === undefined ? explained(failure, 'Failed') : new AssertionError(failure);
}

/**
 * The stack goes on with that of the unwanted error, as far as the two differ.
 * @this {any}
 * @param {any} actual
 */
function ifError(actual) {
  if (actual === undefined || actual === null) return;
  const hasMessage = typeof actual.message === 'string';
  const shown = hasMessage
    ? actual.message || (actual.constructor?.name ?? '')
    : formatting().inspect(actual);
  const message = `ifError got unwanted exception: ${shown}`;
  const failure = { actual, expected: null, operator: 'ifError', message, stackStartFn: ifError };
  const error = new AssertionError({ ...failure, diff: this?.[OPTIONS]?.diff });

  /** @type {string[] | null} */
  const earlier = typeof actual.stack === 'string' ? actual.stack.match(/^ {4}at .*/gm) : null;
  if (!earlier) throw error;
  const own = String(error.stack).split('\n');
  const shared = own.findIndex((line) => earlier.includes(line));
  error.stack = [...(shared < 0 ? own : own.slice(0, shared)), ...earlier].join('\n');
  throw error;
}

const assertions = {
  ok,
  fail,
  equal: comparison('equal', loosely, '=='),
  notEqual: comparison('notEqual', not(loosely), '!='),
  deepEqual: comparison('deepEqual', deeply('loose')),
  notDeepEqual: comparison('notDeepEqual', not(deeply('loose'))),
  deepStrictEqual: comparison('deepStrictEqual', deeply('strict')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(deeply('strict'))),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deeply('partial')),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  ifError,
  ...require('../assert/throws'),
};

const strictForms = {
  equal: assertions.strictEqual,
  deepEqual: assertions.deepStrictEqual,
  notEqual: assertions.notStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/**
 * @this {any}
 * @param {Options} [options]
 */
function Assert(options) {
  if (!new.target) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const { diff = 'simple', skipPrototype, strict: isStrict = true } = options ?? {};
  require('../../agent/validate').validateOneOf(diff, 'options.diff', ['simple', 'full']);
  Object.defineProperty(this, OPTIONS, { value: { diff, skipPrototype } });
  Object.assign(this, { AssertionError }, isStrict && strictForms);
}
Object.assign(Assert.prototype, assertions);

const members = { AssertionError, ...assertions, Assert };

/** @param {unknown[]} args */
const strict = (...args) => ok(...args);
Object.assign(strict, members, { strict }, strictForms);

module.exports = Object.assign(ok, members, { strict });
