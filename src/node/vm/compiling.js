'use strict';
// The options that vm.Script and vm.compileFunction() share.

const { invalidArgType } = require('../../agent/errors');
const {
  validateBoolean,
  validateFunction,
  validateInt32,
  validateString,
} = require('../../agent/validate');
const { importers } = require('./importers');

/** @import { Source } from './vm_binding' */

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/**
 * @param {string} text
 * @param {any} options
 * @param {string} defaultName
 * @returns {Source}
 */
function sourceOf(text, options, defaultName) {
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, cachedData } = options;
  const { produceCachedData = false, importModuleDynamically: load } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  validateBoolean(produceCachedData, 'options.produceCachedData');
  if (load !== undefined && load !== USE_MAIN_CONTEXT_DEFAULT_LOADER) {
    validateFunction(load, 'options.importModuleDynamically');
    importers.set(filename, load);
  } else {
    importers.delete(filename);
  }
  return [filename, text, lineOffset, columnOffset];
}

/**
 * gyre compiles a text each time, so its cached data holds no code. It has only what V8 checks
 * before it accepts its own: who made it, and the length of the text.
 * @param {string} text
 */
function cachedDataOf(text) {
  return require('../modules/buffer').Buffer.from(`gyre script of length ${text.length}`);
}

/**
 * Sets what a script or a function tells of its cached data.
 * @param {object} target
 * @param {string} text
 * @param {{ cachedData?: ArrayBufferView, produceCachedData?: boolean }} options
 */
function reportCachedData(target, text, { cachedData, produceCachedData }) {
  if (cachedData) {
    const given = new Uint8Array(cachedData.buffer, cachedData.byteOffset, cachedData.byteLength);
    Object.assign(target, { cachedDataRejected: !cachedDataOf(text).equals(given) });
  } else if (produceCachedData) {
    Object.assign(target, { cachedData: cachedDataOf(text), cachedDataProduced: true });
  }
}

/** The errors whose stacks begin with a line of the program. */
const displayed = new WeakSet();

/**
 * Puts the line that threw before the error's stack, once. Returns its argument.
 * @param {any} error
 */
function withLineInStack(error) {
  if (typeof error !== 'object' || error === null || displayed.has(error)) return error;
  try {
    const line = require('../../agent/error_excerpt').excerpt(error);
    const stack = line && error.stack;
    if (stack && typeof stack === 'string') {
      error.stack = `${line}\n${stack}`;
      displayed.add(error);
    }
  } catch {
    // A script may throw anything, with any getter or setter.
  }
  return error;
}

module.exports = {
  USE_MAIN_CONTEXT_DEFAULT_LOADER,
  cachedDataOf,
  reportCachedData,
  sourceOf,
  withLineInStack,
};
