'use strict';
// The options that vm's scripts, functions and modules share.

const { invalidArgType } = require('../../agent/errors');
const {
  validateBoolean,
  validateInt32,
  validateObject,
  validateString,
  validateUint32,
} = require('../../agent/validate');
const { importerFor } = require('./importers');

/** @import { Source } from './vm_binding' */

/**
 * Checks the cached data too.
 * @param {any} options
 * @returns {[lineOffset: number, columnOffset: number]}
 */
function readPlace({ lineOffset = 0, columnOffset = 0, cachedData }) {
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  return [lineOffset, columnOffset];
}

/**
 * @param {string} text
 * @param {any} options
 * @param {string} defaultName
 * @param {() => unknown} getReferrer see importerFor()
 * @returns {Source}
 */
function sourceOf(text, options, defaultName, getReferrer) {
  const { filename = defaultName, produceCachedData = false, importModuleDynamically } = options;
  validateString(filename, 'options.filename');
  const place = readPlace(options);
  validateBoolean(produceCachedData, 'options.produceCachedData');
  return [filename, text, ...place, importerFor(importModuleDynamically, filename, getReferrer)];
}

/**
 * @param {{ timeout?: number, breakOnSigint?: boolean }} options
 * @returns {import('./vm_binding').Limits}
 */
function readLimits(options) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false } = options;
  if (timeout !== undefined) validateUint32(timeout, 'options.timeout', true);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  return [timeout ?? 0, breakOnSigint];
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
 * @param {string} text
 * @param {ArrayBufferView} data
 */
function isCachedDataOf(text, { buffer, byteOffset, byteLength }) {
  return cachedDataOf(text).equals(new Uint8Array(buffer, byteOffset, byteLength));
}

/**
 * Sets what a script or a function tells of its cached data.
 * @param {object} target
 * @param {string} text
 * @param {{ cachedData?: ArrayBufferView, produceCachedData?: boolean }} options
 */
function reportCachedData(target, text, { cachedData, produceCachedData }) {
  if (cachedData) {
    Object.assign(target, { cachedDataRejected: !isCachedDataOf(text, cachedData) });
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
  cachedDataOf,
  isCachedDataOf,
  readLimits,
  readPlace,
  reportCachedData,
  sourceOf,
  withLineInStack,
};
