'use strict';
// Assertions on what a function throws, or a promise rejects with.

const { isError, isRegExp } = require('../../agent/brands');
const { AssertionError, explained } = require('./assertion_error');
const {
  codedError,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
} = require('../../agent/errors');
const { validateFunction } = require('../../agent/validate');

/** @typedef {{error: any} | undefined} Outcome */

/**
 * @param {unknown} value
 * @param {object} [options]
 */
function inspect(value, options) {
  return require('../../agent/inspect/inspect').inspect(value, options);
}

/** @param {Function} action */
function outcomeOf(action) {
  validateFunction(action, 'fn');
  try {
    action();
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @param {any} value */
function isPromiseLike(value) {
  return (
    typeof value === 'object' &&
    typeof value?.then === 'function' &&
    typeof value.catch === 'function'
  );
}

/** @param {unknown} given a promise, or a function that returns one */
async function eventualOutcomeOf(given) {
  const promise = typeof given === 'function' ? given() : given;
  if (!isPromiseLike(promise)) {
    throw typeof given === 'function'
      ? invalidReturnValue('instance of Promise', 'promiseFn', promise)
      : invalidArgType('promiseFn', ['Function', 'Promise'], given);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** The name under which a diff shows the properties that were compared. */
class Comparison {}

/**
 * @param {any} actual
 * @param {any} expected
 * @returns {string | undefined} the complaint
 */
function matchProperties(actual, expected) {
  /** @type {(a: unknown, b: unknown) => string} */
  const difference = (a, b) =>
    require('./messages').describeFailure({ actual: a, expected: b, operator: 'deepStrictEqual' });
  if (typeof actual !== 'object' || actual === null) return difference(actual, expected);

  const keys = Object.keys(expected);
  if (isError(expected)) keys.push('name', 'message');
  else if (keys.length === 0)
    throw invalidArgValue('error', expected, 'may not be an empty object');

  /** @type {Record<string, unknown>[]} */
  const [found, wanted] = [
    Object.create(Comparison.prototype),
    Object.create(Comparison.prototype),
  ];
  for (const key of keys) {
    const value = actual[key];
    const fits = typeof value === 'string' && isRegExp(expected[key]) && expected[key].test(value);
    if (key in actual) found[key] = value;
    wanted[key] = fits ? value : expected[key];
  }
  const { isDeepEqual } = require('../util/deep_equal');
  return isDeepEqual(found, wanted, 'strict') ? undefined : difference(found, wanted);
}

/**
 * @param {any} actual
 * @param {Function} expected a class of errors, or a test
 */
function matchFunction(actual, expected) {
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (expected.prototype instanceof Error) {
    const received = isError(actual) ? actual.constructor.name : inspect(actual, { depth: -1 });
    const detail =
      isError(actual) && actual.message ? `\n\nError message:\n\n${actual.message}` : '';
    const isNamesake = isError(actual) && received === expected.name;
    const shown = isNamesake
      ? 'an error with identical name but a different prototype.'
      : `"${received}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${shown}${detail}`;
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : '';
  const detail = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${detail}`;
}

/**
 * @param {unknown} actual
 * @param {any} expected
 */
function match(actual, expected) {
  if (typeof expected === 'function') return matchFunction(actual, expected);
  if (!isRegExp(expected)) return matchProperties(actual, expected);
  if (expected.test(String(actual))) return undefined;
  return `The input did not match the regular expression ${expected}. Input:\n\n${inspect(String(actual))}\n`;
}

/** @param {string} operator */
function nounFor(operator) {
  return /reject/i.test(operator) ? 'rejection' : 'exception';
}

/**
 * @param {Outcome} outcome
 * @param {string} message
 */
function refuseAmbiguous(outcome, message) {
  const isObject = typeof outcome?.error === 'object';
  if ((isObject ? outcome.error?.message : outcome?.error) !== message) return;
  const text =
    'The "error/message" argument is ambiguous. ' +
    `The error ${isObject ? 'message ' : ''}"${message}" is identical to the message.`;
  throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', text);
}

/**
 * @param {Function} stackStartFn the assertion
 * @param {Outcome} outcome
 * @param {any[]} args what is expected, a message, or both
 */
function expectFailure(stackStartFn, outcome, args) {
  const operator = stackStartFn.name;
  const isOnlyMessage = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = isOnlyMessage ? [undefined, args[0]] : args;
  if (isOnlyMessage) refuseAmbiguous(outcome, message);
  if (!/^(undefined|object|function)$/.test(typeof expected)) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }

  if (!outcome) {
    const name = expected?.name ? ` (${expected.name})` : '';
    const text = `Missing expected ${nounFor(operator)}${name}${message ? `: ${message}` : '.'}`;
    throw new AssertionError({ expected, operator, message: text, stackStartFn });
  }
  const complaint = expected && match(outcome.error, expected);
  if (complaint)
    throw explained(
      { actual: outcome.error, expected, operator, message, stackStartFn },
      complaint,
    );
}

/**
 * @param {Function} stackStartFn the assertion
 * @param {Outcome} outcome
 * @param {any[]} args what is unwanted, a message, or both
 */
function expectSuccess(stackStartFn, outcome, args) {
  if (!outcome) return;
  const operator = stackStartFn.name;
  const actual = outcome.error;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && typeof expected !== 'function' && !isRegExp(expected)) {
    throw invalidArgType('expected', ['Function', 'RegExp'], expected);
  }
  if (expected && match(actual, expected)) throw actual;
  const text = `Got unwanted ${nounFor(operator)}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ actual, expected, operator, message: text, stackStartFn });
}

/** @type {Record<string, (subject: any, ...args: unknown[]) => unknown>} */
const assertions = {
  throws: (action, ...args) => expectFailure(assertions.throws, outcomeOf(action), args),
  doesNotThrow: (action, ...args) =>
    expectSuccess(assertions.doesNotThrow, outcomeOf(action), args),
  rejects: async (given, ...args) =>
    expectFailure(assertions.rejects, await eventualOutcomeOf(given), args),
  doesNotReject: async (given, ...args) =>
    expectSuccess(assertions.doesNotReject, await eventualOutcomeOf(given), args),
};

module.exports = assertions;
