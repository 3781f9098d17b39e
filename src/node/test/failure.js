'use strict';
// Why a test has failed, in the form that Node gives to a test's context and to reporters.

/** @type {WeakMap<object, string>} Node's `failureType`, for the errors that are no test's own. */
const failureTypes = new WeakMap();

/** Tests that end so count as cancelled, and not as failed. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/**
 * @param {string} message
 * @param {string} failureType
 */
function runnerError(message, failureType) {
  const error = new Error(message);
  failureTypes.set(error, failureType);
  return error;
}

/**
 * @param {any} cause what the test threw, or a text of the runner's
 * @param {string} failureType
 */
function testFailure(cause, failureType) {
  const error = new Error(cause?.message ?? String(cause));
  return Object.assign(error, { code: 'ERR_TEST_FAILURE', failureType, cause });
}

/** @param {import('./runner').Test} test */
function failureOf({ failure, children }) {
  if (failure) {
    const thrown = /** @type {any} */ (failure.error);
    const type = failureTypes.get(thrown);
    return testFailure(
      type && type !== 'testAborted' ? thrown.message : thrown,
      type ?? 'testCodeFailure',
    );
  }
  const count = children.filter(({ outcome }) => outcome === 'fail').length;
  const message = `${count} subtest${count > 1 ? 's' : ''} failed`;
  return count > 0 ? testFailure(message, 'subtestsFailed') : undefined;
}

/** @param {{failureType: string} | undefined} failure */
function isCancellation(failure) {
  return CANCELLATIONS.includes(failure?.failureType ?? '');
}

module.exports = { failureOf, failureTypes, isCancellation, runnerError, testFailure };
