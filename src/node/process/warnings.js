'use strict';
const { write } = require('../../web/agent_binding');
const { invalidArgType } = require('../../web/errors');
const { validateString } = require('../../web/validate');
const process = require('../modules/process');

/** @typedef {Error & {code?: string, detail?: string}} Warning */

/**
 * Takes `(warning, options)` and `(warning, type, code, constructor)`, with any tail left out.
 * @param {string | Warning} warning
 * @param {any} [type]
 * @param {any} [code]
 */
function emitWarning(warning, type, code) {
  let detail;
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    ({ type, code, detail } = type);
  } else if (typeof type === 'function') {
    type = code = undefined;
  }
  if (typeof code === 'function') code = undefined;
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');

  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: type || 'Warning' });
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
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

/** @param {Warning} warning */
function printWarning(warning) {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  write(2, `(node:${process.pid}) ${code}${Error.prototype.toString.call(warning)}${detail}\n`);
}

module.exports = { emitWarning, printWarning };
