'use strict';
// What a package tells its developers: deprecations and debug logs.

const { validateString } = require('../../agent/validate');
const process = require('../modules/process');

/** @type {Set<string>} */
const warnedCodes = new Set();

/**
 * @param {Function} original
 * @param {string} message
 * @param {string} [code]
 * @param {{modifyPrototype?: boolean}} [options]
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;

  /**
   * @this {unknown}
   * @param {unknown[]} args
   * @returns {unknown}
   */
  function deprecated(...args) {
    const isSilent = hasWarned || Reflect.get(process, 'noDeprecation');
    if (!isSilent && !(code && warnedCodes.has(code))) {
      hasWarned = true;
      if (code) warnedCodes.add(code);
      process.emitWarning(message, 'DeprecationWarning', code, deprecated);
    }
    return new.target
      ? Reflect.construct(original, args, new.target)
      : Reflect.apply(original, this, args);
  }
  if (!modifyPrototype) return deprecated;
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, 'length', { value: original.length });
}

/** @param {string} section */
function isDebugged(section) {
  const patterns = process.env.NODE_DEBUG;
  if (!patterns) return false;
  const escaped = patterns.replace(/[^\w,*]/g, '\\$&');
  return new RegExp(`^(${escaped.replaceAll('*', '.*').replaceAll(',', '|')})$`, 'i').test(section);
}

/**
 * @param {string} section
 * @param {(log: Function) => void} [onFirstUse]
 */
function debuglog(section, onFirstUse) {
  const enabled = isDebugged(section);
  let isUsed = false;

  /** @param {unknown[]} args */
  function log(...args) {
    if (!isUsed) {
      isUsed = true;
      if (typeof onFirstUse === 'function') onFirstUse(log);
    }
    if (!enabled) return;
    const text = require('../../agent/inspect/inspect').format(...args);
    process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${text}\n`);
  }
  return Object.assign(log, { enabled });
}

module.exports = { debuglog, deprecate };
