'use strict';

const { diffArrays } = require('diff/lib/diff/array.js');
const { validateString } = require('../../agent/validate');

/**
 * @param {string | string[]} value
 * @param {string} name
 */
function itemsOf(value, name) {
  if (!Array.isArray(value)) validateString(value, name);
  const items = typeof value === 'string' ? value.split('') : [...value];
  items.forEach((item, index) => validateString(item, `${name}[${index}]`));
  return items;
}

/**
 * Each item, after 1 if only `actual` has it, -1 if only `expected` has it, or else 0.
 * @param {string | string[]} actual
 * @param {string | string[]} expected
 */
function diff(actual, expected) {
  if (actual === expected) return [];
  return diffArrays(itemsOf(actual, 'actual'), itemsOf(expected, 'expected')).flatMap(
    ({ value, added, removed }) => value.map((item) => [Number(removed) - Number(added), item]),
  );
}

module.exports = { diff };
