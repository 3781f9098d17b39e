'use strict';
// What is said of an uncaught error. A program may throw anything, with any getter.

const { excerpt, locate } = require('../web/error_excerpt');

const NODE_GLOBAL =
  /^'?(require|module|exports|process|global|Buffer|setImmediate|clearImmediate|__dirname|__filename)'? is not defined/;

/** @param {unknown} error */
function textOf(error) {
  try {
    return String(error);
  } catch {
    return 'exception';
  }
}

/** For the `error` event. @param {unknown} error */
function summarize(error) {
  return { message: `Uncaught ${textOf(error)}`, ...locate(error) };
}

/** @param {unknown} error */
function show(error) {
  if (typeof error === 'string') return error;
  const shown = require('../web/console/inspect').inspect(error);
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
