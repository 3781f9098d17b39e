'use strict';
const { invalidArgType } = require('../../agent/errors');
const { validateString } = require('../../agent/validate');
const process = require('../modules/process');
const options = require('./options');

/** @typedef {Error & {code?: string, detail?: string}} Warning */

/**
 * Takes `(warning, options)` and `(warning, type, code, constructor)`, with any tail left out.
 * @param {string | Warning} warning
 * @param {any} [type]
 * @param {any} [code]
 * @param {any} [above] the stack starts at this function's caller
 */
function emitWarning(warning, type, code, above) {
  let detail;
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    ({ type, code, detail, ctor: above } = type);
  } else if (typeof type === 'function') {
    above = type;
    type = code = undefined;
  }
  if (typeof code === 'function') [above, code] = [code, undefined];
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');

  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: type || 'Warning' });
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, above ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', ['Error', 'string'], warning);
  }

  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  process.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

/** @param {string} text */
function writeWarning(text) {
  const file = options.valuesOf('--redirect-warnings').at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  try {
    if (file) return /** @type {any} */ (require('../modules/fs')).appendFileSync(file, text);
  } catch {
    // As in Node, it is printed instead.
  }
  require('../console/global').printToStderr(text);
}

/** @param {Warning} warning */
function printWarning(warning) {
  const isSilent = process.env.NODE_NO_WARNINGS === '1' || options.has('--no-warnings');
  if (isSilent || !(warning instanceof Error)) return;
  const isDeprecation = warning.name === 'DeprecationWarning';
  const isDisabled = (/** @type {string} */ name) => name === warning.code || name === warning.name;
  if (isDeprecation && process.noDeprecation) return;
  if (options.valuesOf('--disable-warning').some(isDisabled)) return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const isTraced = options.has('--trace-warnings') || (isDeprecation && process.traceDeprecation);
  const text = (isTraced && warning.stack) || Error.prototype.toString.call(warning);
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  writeWarning(`(node:${process.pid}) ${code}${text}${detail}\n`);
}

module.exports = { emitWarning, printWarning };
