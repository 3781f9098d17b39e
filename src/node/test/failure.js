'use strict';
// Why a test has failed, in the form that Node gives to a test's context and to reporters.

/** @type {WeakMap<object, string>} Node's `failureType`, for errors that no body has thrown. */
const failureTypes = new WeakMap();
/** @type {WeakSet<object>} Node gives only the text of these as the cause. */
const runnerErrors = new WeakSet();

/** Tests that end so count as cancelled, and not as failed. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/**
 * @param {string} message
 * @param {string} failureType
 */
function runnerError(message, failureType) {
  const error = new Error(message);
  failureTypes.set(error, failureType);
  runnerErrors.add(error);
  return error;
}

/** @param {any} thrown */
function messageOf(thrown) {
  if (typeof thrown === 'string') return thrown;
  const message = thrown?.message;
  return typeof message === 'string'
    ? message
    : require('../../agent/inspect/inspect').inspect(thrown);
}

/**
 * @param {unknown} cause what the test threw, or a text of the runner's
 * @param {string} failureType
 */
function testFailure(cause, failureType, message = messageOf(cause)) {
  return Object.assign(new Error(message), { code: 'ERR_TEST_FAILURE', failureType, cause });
}

/** @param {import('./runner').Test} test */
function failureOf({ failure, children }) {
  if (failure) {
    const { error, hookName } = /** @type {{ error: any, hookName?: string }} */ (failure);
    const cause = runnerErrors.has(error) ? error.message : error;
    return hookName
      ? testFailure(cause, 'hookFailed', `failed running ${hookName} hook`)
      : testFailure(cause, failureTypes.get(error) ?? 'testCodeFailure');
  }
  const count = children.filter(({ outcome }) => outcome === 'fail').length;
  const message = `${count} subtest${count > 1 ? 's' : ''} failed`;
  return count > 0 ? testFailure(message, 'subtestsFailed') : undefined;
}

/** @param {{failureType: string} | undefined} failure */
function isCancellation(failure) {
  return CANCELLATIONS.includes(failure?.failureType ?? '');
}

module.exports = { failureOf, failureTypes, isCancellation, messageOf, runnerError, testFailure };
