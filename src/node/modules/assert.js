'use strict';

const { isError, isRegExp } = require('../../agent/brands');
const { AssertionError, explained } = require('../assert/assertion_error');
const { invalidArgType, missingArgs, missingFunctions } = require('../../agent/errors');

/** @typedef {(actual: any, expected: any) => boolean} Test */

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
  };
  if (args.length === 0) throw explained(failure, 'No value argument passed to `assert.ok()`');
  const call = !failure.message && require('../assert/call_text').textOfCurrentCall();
  if (call) throw explained(failure, `The expression evaluated to a falsy value:\n\n  ${call}\n`);
  throw new AssertionError(failure);
}

/**
 * @param {string} operator
 * @param {Test} holds
 */
function comparison(operator, holds) {
  /** @param {unknown[]} args */
  return function compare(...args) {
    if (args.length < 2) throw missingArgs('actual', 'expected');
    if (holds(args[0], args[1])) return;
    const [actual, expected, ...rest] = args;
    throw new AssertionError({
      actual,
      expected,
      operator,
      message: messageFrom(rest, actual, expected),
    });
  };
}

/**
 * @param {'loose' | 'strict' | 'partial'} kind
 * @returns {Test}
 */
function deeply(kind) {
  return (a, b) => require('../util/deep_equal').isDeepEqual(a, b, kind);
}

/**
 * @param {Test} test
 * @returns {Test}
 */
function not(test) {
  return (a, b) => !test(a, b);
}

/** @type {Test} */
const loosely = (a, b) => a == b || Object.is(a, b); // eslint-disable-line eqeqeq

/**
 * @param {string} operator
 * @param {boolean} mustMatch
 * @returns {(actual: unknown, expected: unknown, ...rest: unknown[]) => void}
 */
function matching(operator, mustMatch) {
  return (actual, expected, ...rest) => {
    if (!isRegExp(expected)) throw invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === mustMatch) return;

    const shown = formatting().inspect(actual);
    const complaint =
      typeof actual === 'string'
        ? `The input ${mustMatch ? 'did not' : 'was expected to not'} match the regular expression ${expected}. Input:\n\n${shown}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${shown})`;
    throw explained(
      { actual, expected, operator, message: messageFrom(rest, actual, expected) },
      complaint,
    );
  };
}

/** @param {unknown} [message] */
function fail(message) {
  if (isError(message)) throw message;
  throw explained({ operator: 'fail', message }, 'Failed');
}

/** @param {any} actual */
function ifError(actual) {
  if (actual === undefined || actual === null) return;
  const hasMessage = typeof actual.message === 'string';
  const shown = hasMessage
    ? actual.message || actual.constructor?.name
    : formatting().inspect(actual);
  const message = `ifError got unwanted exception: ${shown}`;
  throw new AssertionError({ actual, expected: null, operator: 'ifError', message });
}

const members = {
  AssertionError,
  ok,
  fail,
  equal: comparison('==', loosely),
  notEqual: comparison('!=', not(loosely)),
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
  ...missingFunctions('assert', ['Assert']),
};

/** @param {unknown[]} args */
const strict = (...args) => ok(...args);
Object.assign(strict, members, {
  strict,
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});

module.exports = Object.assign(ok, members, { strict });
