'use strict';
// gyre's errors, in the shape that readable-stream asks for: `new codes.ERR_NAME(...)`.

const errors = require('../../agent/errors');

/** @type {Record<string, (...details: any[]) => Error>} */
const makers = {
  ERR_ILLEGAL_CONSTRUCTOR: errors.illegalConstructor,
  ERR_INVALID_ARG_TYPE: errors.invalidArgType,
  ERR_INVALID_ARG_VALUE: errors.invalidArgValue,
  ERR_INVALID_RETURN_VALUE: errors.invalidReturnValue,
  ERR_MISSING_ARGS: errors.missingArgs,
  ERR_OUT_OF_RANGE: errors.outOfRange,
  ERR_UNKNOWN_ENCODING: errors.unknownEncoding,
};

const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: 'The %s method is not implemented',
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call %s after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call %s after a stream was destroyed',
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};

/** @type {Record<string, any>} */
const codes = { ...makers };
for (const [code, message] of Object.entries(MESSAGES)) {
  const Class = code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error;
  codes[code] = function (/** @type {string} */ detail) {
    return errors.codedError(Class, code, message.replace('%s', detail));
  };
}

/**
 * One error for an operation that failed, and whose cleaning up may have failed too.
 * @param {any} later
 * @param {any} first
 */
function aggregateTwoErrors(later, first) {
  if (!later || !first || later === first) return later || first;
  if (Array.isArray(first.errors)) {
    first.errors.push(later);
    return first;
  }
  return Object.assign(new AggregateError([first, later], first.message), { code: first.code });
}

module.exports = { AbortError: errors.AbortError, aggregateTwoErrors, codes };
