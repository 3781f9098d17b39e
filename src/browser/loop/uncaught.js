'use strict';
// What is said of an uncaught error. A program may throw anything, with any getter.

const { originOf, siteOf } = require('../../engine/errors/errors_binding');
const { excerpt } = require('../../agent/error_excerpt');

/** The name of a script that was given to setTimeout() as a string; see scripts.c. */
const TIMER_TEXT = '<timer>';
const NODE_GLOBAL =
  /^(require|module|exports|process|global|Buffer|setImmediate|clearImmediate|__dirname|__filename) is not defined/;

/** @param {unknown} error */
function textOf(error) {
  try {
    return String(error);
  } catch {
    return 'exception';
  }
}

/** For the `error` event. A value with no place of its own has that of reportError(). @param {unknown} error */
function summarize(error) {
  const isPlain = typeof error === 'object' && error !== null && !(error instanceof Error);
  const text = isPlain ? Object.prototype.toString.call(error) : textOf(error);
  const place = originOf(error) ?? siteOf(error) ?? originOf(new Error());
  const file = place?.file === TIMER_TEXT ? undefined : place?.file;
  return { message: `Uncaught ${text}`, ...place, file };
}

/** @param {unknown} error */
function show(error) {
  if (typeof error === 'string') return error;
  const shown = require('../../agent/inspect/inspect').inspect(error);
  // A library's own error may carry a stack that is nothing but frames.
  return shown.startsWith('    at ') ? `${textOf(error)}\n${shown}` : shown;
}

/** For standard error. @param {unknown} error */
function describe(error) {
  const shown = show(error);
  const name = error instanceof ReferenceError && NODE_GLOBAL.exec(error.message)?.[1];
  const hint = name ? `hint: ${name} belongs to Node; run a script with --host node\n` : '';
  return `${shown}\n${excerpt(error)}${hint}`.trimEnd();
}

module.exports = { summarize, describe };
