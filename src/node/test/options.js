'use strict';
// Reads and checks the arguments of tests, suites and hooks.

const { invalidArgType, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');

const LONGEST_DELAY = 2 ** 31 - 1;

/** @typedef {(context: any, done?: (error?: unknown) => void) => unknown} Body */
/** @typedef {{ timeout?: number, signal?: AbortSignal }} Limits */
/**
 * @typedef {object} Marks
 * @property {unknown} [skip]
 * @property {unknown} [todo]
 * @property {unknown} [only]
 * @property {any} [expectFailure]
 * @property {number} [plan]
 * @property {number | boolean} [concurrency]
 * @property {string[]} [tags]
 */
/** @typedef {Limits & Marks & { name: string, body: Body }} Declaration */

/** @type {(value: unknown, name: string) => void} */
function validateDelay(value, name) {
  validate.validateNumber(value, name, 0, LONGEST_DELAY);
}

/** @param {Limits} limits */
function validateLimits({ timeout, signal }) {
  if ((timeout ?? Infinity) !== Infinity) validateDelay(timeout, 'options.timeout');
  validate.validateAbortSignal(signal, 'options.signal');
}

/** @param {Marks} marks */
function validateMarks({ concurrency, tags = [] }) {
  if (typeof concurrency === 'number') {
    validate.validateUint32(concurrency, 'options.concurrency', true);
  } else if (typeof (concurrency ?? false) !== 'boolean') {
    throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  }
  validate.validateArray(tags, 'options.tags');
  tags.forEach((tag, index) => {
    validate.validateString(tag, `options.tags[${index}]`);
    if (!tag) throw invalidArgValue(`options.tags[${index}]`, tag, 'must not be an empty string');
  });
}

/**
 * Each of a name, options and a body may be left out.
 * @param {any[]} given
 * @param {Marks} [marks] as `test.skip` adds
 * @returns {Declaration}
 */
function readDeclaration(given, marks) {
  const body = given.find((each) => typeof each === 'function');
  const options = { ...given.find((each) => each && typeof each === 'object'), ...marks };
  validateMarks(options);
  validateLimits(options);
  const name = (typeof given[0] === 'string' && given[0]) || body?.name || '<anonymous>';
  return { name, ...options, body: body ?? (() => {}) };
}

module.exports = { LONGEST_DELAY, readDeclaration, validateDelay, validateLimits, validateMarks };
