'use strict';
// Node's errors, in place of those that the package words for itself.

const { codedError, illegalConstructor, invalidThis } = require('../../agent/errors');

/** @type {[RegExp, string][]} The package's words for a wrong state, and Node's. */
const STATES = [
  [/for exclusive reading|already has a reader/, 'ReadableStream is locked'],
  [/for exclusive writing|already has a writer/, 'WritableStream is locked'],
  [/.* on a locked (\w+)$/, 'The $1 is locked'],
  [/using a released reader/, 'The reader is not attached to a stream'],
  [/using a released writer/, 'Writer is not bound to a WritableStream'],
  [/released while reading/, 'Releasing reader'],
  [/^Reader was released/, 'Reader released'],
  [/^Writer was released/, 'Writer has been released'],
  [/^Readable side/, 'Unable to enqueue'],
  [/state that permits|close it again|closed or draining/, 'Controller is already closed'],
  [/not in the readable state/, 'ReadableStream is already closed'],
  [/not in the writable state|is closing or closed/, 'WritableStream is closed'],
  [/already-closing/, 'Failure closing WritableStream'],
  [/^TransformStream terminated/, 'TransformStream has been terminated'],
  [/^chunk.*(non-zero|detached)/, 'chunk ArrayBuffer is zero-length or detached'],
  [/^view.*(non-zero|detached)/, 'View or Viewed ArrayBuffer is zero-length or detached'],
  [/detached and so cannot be used/, 'Viewed ArrayBuffer is detached'],
  [/detached and so cannot be filled/, 'Destination ArrayBuffer is detached'],
  [/invalidated/, 'This BYOB request has been invalidated'],
  [/^Insufficient bytes/, 'Partial read'],
  [/view's length must be 0/, 'View is not zero-length'],
  [/view's length must be greater/, 'View is zero-length'],
];

/** @type {[RegExp, string][]} A bad argument keeps the package's words, and gains a code. */
const CODES = [
  [/^highWaterMark is required/, 'ERR_MISSING_OPTION'],
  [/is not an? [\w]+\.$|is required|array buffer view|must be a Writ/, 'ERR_INVALID_ARG_TYPE'],
  [/^options.min must be less/, 'ERR_OUT_OF_RANGE'],
];

/** @param {string} reason */
function invalidState(reason) {
  return codedError(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);
}

/**
 * @param {ErrorConstructor} Class
 * @param {string} message
 */
function translate(Class, message) {
  if (message === 'Illegal constructor') return illegalConstructor();
  const owner = /can only be used on a (\w+)/.exec(message);
  if (owner) return invalidThis(owner[1]);
  for (const [pattern, reason] of STATES) {
    const match = pattern.exec(message);
    if (match) return invalidState(reason.replace('$1', match[1]));
  }
  const code = CODES.find(([pattern]) => pattern.test(message))?.[1];
  return codedError(Class, code ?? 'ERR_INVALID_ARG_VALUE', message);
}

const errorClasses = {
  TypeError: translate.bind(null, TypeError),
  RangeError: translate.bind(null, RangeError),
};

module.exports = { errorClasses, invalidState };
