'use strict';
// An 'error' event that has no listener is thrown. If that ends the program, the report also says
// where it was emitted, since the error's own stack often has none of the program's code.

const { isError } = require('../../agent/brands');

/** @type {WeakMap<object, {emitter: object, stack?: string}>} */
const emissions = new WeakMap();

/** @param {unknown} reason */
function wrap(reason) {
  let shown;
  try {
    shown = require('../../agent/inspect/inspect').inspect(reason);
  } catch {
    shown = String(reason);
  }
  const { codedError } = require('../../agent/errors');
  const error = codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`);
  error.context = reason;
  return error;
}

/**
 * What to throw.
 * @param {any} emitter
 * @param {unknown} reason
 */
function unheardError(emitter, reason) {
  if (!isError(reason)) return wrap(reason);
  const emission = { emitter };
  Error.captureStackTrace(emission, emitter.emit);
  emissions.set(reason, emission);
  return reason;
}

/**
 * The lines for the report; '' if the value was not thrown in this way.
 * @param {any} thrown
 */
function describeEmission(thrown) {
  const emission = emissions.get(thrown);
  if (!emission) return '';
  const name = emission.emitter.constructor?.name;
  const where = name && name !== 'EventEmitter' ? ` on ${name} instance` : '';
  const frames = typeof emission.stack === 'string' ? emission.stack.replace(/^.*/, '') : '';
  return `\nEmitted 'error' event${where} at:${frames}`;
}

module.exports = { describeEmission, unheardError };
