'use strict';
// The messages of failed comparisons, in Node's words.

const { isError } = require('../../agent/brands');
const { diffArrays } = require('diff/lib/diff/array.js');
const { inspect } = require('../../agent/inspect/inspect');

/** @typedef {import('./assertion_error').Failure} Failure */

const LINE_WIDTH = 80;
const SHORT_PAIR = 12;
const LEADING_CONTEXT = 5;
const MOST_LINES = 50;
const LINES_KEPT = 46;
const MOST_CHARACTERS = 512;
/** Past this many changed lines, both values are shown whole: a diff takes quadratic time. */
const MOST_EDITS = 1000;

/** @type {Record<string, string | undefined>} */
const diffHeadings = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};

/** @param {unknown} value */
function isReference(value) {
  return Object(value) === value;
}

/**
 * An error is shown without its stack, and so are its causes.
 * @param {unknown} value
 */
function show(value) {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    sorted: true,
    getters: true,
  };
  const text = inspect(value, { ...options, maxArrayLength: Infinity });
  if (!isError(value)) return text;
  return text
    .replace(/^([^]*?)(\n {4}(at |\.\.\. ).*?(?= \{$|$))+/m, '[$1]')
    .replace(/(?<=\[cause\]: )(.*)(\n +(at |\.\.\. ).*?(?= \{$|,?$))+/gm, '[$1]');
}

/**
 * @param {string} text
 * @param {number} most
 */
function shorten(text, most) {
  return text.length > most ? `${text.slice(0, most - 3)}...` : text;
}

/**
 * @param {string} text
 * @param {number} kept how many lines stay of a text that has too many
 */
function firstLines(text, kept) {
  const lines = text.split('\n');
  return lines.length > Math.max(MOST_LINES, kept)
    ? [...lines.slice(0, kept), '...'].join('\n')
    : text;
}

/**
 * @param {string[]} actual
 * @param {string[]} expected
 */
function lineDiff(actual, expected) {
  /** @type {(a: string, b: string) => boolean} */
  const comparator = (a, b) => a === b || a === `${b},` || `${a},` === b;
  const runs = diffArrays(actual, expected, { comparator, maxEditLength: MOST_EDITS }) ?? [
    { value: actual, removed: true, added: false },
    { value: expected, removed: false, added: true },
  ];

  let skips = false;
  let position = 0;
  const lines = runs.flatMap(({ value, added, removed }, index) => {
    const start = position;
    if (!added) position += value.length;
    if (added || removed) return value.map((line) => `${removed ? '+' : '-'} ${line}`);

    const same = value.map(
      (line, i) => `  ${actual[start + i].endsWith(',') ? actual[start + i] : line}`,
    );
    if (index === runs.length - 1) return same.slice(0, LEADING_CONTEXT);
    if (same.length <= LEADING_CONTEXT + 2) return same;
    skips = true;
    return [...same.slice(0, LEADING_CONTEXT), '...', ...same.slice(-1)];
  });
  return `${skips ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}`;
}

/**
 * A caret under the first difference, unless that is plain to see.
 * @param {string} actual
 * @param {string} expected
 */
function caret(actual, expected) {
  if (actual.length + expected.length > LINE_WIDTH) return '';
  const index = actual.split('').findIndex((character, i) => character !== expected[i]);
  return index > 2 ? `\n${' '.repeat(index + 2)}^` : '';
}

/** @param {Failure & {operator: string}} failure */
function describeDifference({ actual, expected, operator, message, diff }) {
  const [left, right] = [show(actual), show(expected)];
  const areReferences = isReference(actual) && isReference(expected);
  if (left === right && areReferences) {
    const heading = message || 'Values have same structure but are not reference-equal:';
    const shown = firstLines(left, diff === 'full' ? Infinity : MOST_LINES);
    return shown === left
      ? `${heading}\n\n${left}\n`
      : `${heading}\n\n... Skipped lines\n${shown}}\n`;
  }

  const byReference =
    areReferences && typeof actual === typeof expected && operator === 'strictEqual';
  const heading =
    message ||
    (byReference
      ? 'Expected "actual" to be reference-equal to "expected":'
      : diffHeadings[operator]);
  const legend = `${heading}\n+ actual - expected`;
  const areObjects = areReferences && typeof actual === 'object' && typeof expected === 'object';
  if (areObjects || left.includes('\n') || right.includes('\n')) {
    return `${legend}${lineDiff(left.split('\n'), right.split('\n'))}\n`;
  }

  const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
  const isShort = left.length + right.length - quotes <= SHORT_PAIR;
  if (isShort && !(actual === 0 && expected === 0)) return `${heading}\n\n${left} !== ${right}\n`;
  return `${legend}\n\n+ ${left}\n- ${right}${caret(left, right)}\n`;
}

/** @param {Failure} failure */
function describeSameness({ actual, operator, diff }) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading = isReference(actual)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  const text = firstLines(show(actual), diff === 'full' ? Infinity : LINES_KEPT);
  if (text.includes('\n')) return `${heading}\n\n${text}\n`;
  return `${heading}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

/**
 * @param {Failure} failure
 * @returns {string}
 */
function describeFailure(failure) {
  const { actual, expected, operator = 'undefined', message, diff } = failure;
  if (diffHeadings[operator]) return describeDifference({ ...failure, operator });
  if (message !== undefined && message !== null) return String(message);
  if (operator.startsWith('not') && operator.endsWith('StrictEqual'))
    return describeSameness(failure);

  const most = diff === 'full' ? Infinity : MOST_CHARACTERS;
  const texts = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && texts[0] === texts[1])
    return shorten(`Expected "actual" not to be loosely deep-equal to:\n\n${texts[0]}`, 2 * most);
  const [left, right] = texts.map((text) => shorten(text, most));
  if (operator === 'deepEqual') {
    return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  }
  if (operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

module.exports = { describeFailure };
