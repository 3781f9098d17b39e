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
 * @property {boolean} [standsForFile] one that has no tests, or cannot be loaded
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

/** @typedef {{ label?: string, match?: unknown }} Expectation */

/**
 * @param {any} given the option `expectFailure`
 * @returns {Expectation | undefined}
 */
function readExpectation(given) {
  if (typeof given === 'string') return { label: given };
  if (Object(given) !== given) return given ? {} : undefined;
  if (typeof given === 'function' || given instanceof RegExp || given instanceof Error)
    return { match: given };
  const keys = Object.keys(given);
  if (keys.length === 0)
    throw invalidArgValue('options.expectFailure', given, 'must not be an empty object');
  return keys.every((key) => key === 'label' || key === 'match') ? given : { match: given };
}

/**
 * Each of a name, options and a body may be left out.
 * @param {any[]} given
 * @param {Marks} [marks] as `test.skip` adds
 * @returns {Declaration}
 */
function readDeclaration(given, marks) {
  const options = { ...given.find((each) => each && typeof each === 'object'), ...marks };
  const body = [options.fn, ...given].find((each) => typeof each === 'function');
  validateMarks(options);
  validateLimits(options);
  const name = [options.name ?? given[0], body?.name].find((it) => it && typeof it === 'string');
  return { ...options, name: name ?? '<anonymous>', body: body ?? (() => {}) };
}

module.exports = {
  LONGEST_DELAY,
  readDeclaration,
  readExpectation,
  validateDelay,
  validateLimits,
  validateMarks,
};
