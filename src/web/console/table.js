'use strict';
// console.table()

const { getStringWidth } = require('../../agent/inspect/inspect');
const {
  isMap,
  isMapIterator,
  isSet,
  isSetIterator,
  isTypedArray,
} = require('../../agent/inspect/types');

/** @typedef {[heading: string, cells: string[]]} Column */

/** @param {unknown} value */
function isObject(value) {
  return Object(value) === value;
}

/** @param {Column[]} columns the first has a cell in every row */
function draw(columns) {
  const rows = [
    columns.map(([heading]) => heading),
    ...columns[0][1].map((_, row) => columns.map(([, cells]) => cells[row] ?? '')),
  ];
  const widths = columns.map((_, column) =>
    rows.reduce((width, row) => Math.max(width, getStringWidth(row[column])), 0),
  );
  const [head, ...body] = rows.map((row) => {
    const cells = row.map((cell, i) => cell + ' '.repeat(widths[i] - getStringWidth(cell)));
    return `│ ${cells.join(' │ ')} │`;
  });
  const bars = widths.map((width) => '─'.repeat(width + 2));
  return [`┌${bars.join('┬')}┐`, head, `├${bars.join('┼')}┤`, ...body, `└${bars.join('┴')}┘`].join(
    '\n',
  );
}

/**
 * @param {any} collection a Map, a Set, or an iterator of one
 * @param {(value: unknown) => string} show
 * @returns {Column[]}
 */
function collectionColumns(collection, show) {
  const isIterator = !isMap(collection) && !isSet(collection);
  const [items, arePairs] = isIterator
    ? require('../../agent/inspect/inspect_internals').remainingEntries(collection)
    : [[...collection], isMap(collection)];
  /** @type {Column} */
  const index = ['(iteration index)', items.map((_, i) => show(i))];
  if (!arePairs) return [index, ['Values', items.map(show)]];
  return [
    index,
    ['Key', items.map(([key]) => show(key))],
    ['Values', items.map(([, value]) => show(value))],
  ];
}

/**
 * @param {Record<string, any>} records
 * @param {string[] | undefined} wanted
 * @param {(value: unknown) => string} show
 * @returns {Column[]}
 */
function recordColumns(records, wanted, show) {
  /** @type {Record<string, string[]>} */
  const fields = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  Object.values(records).forEach((record, row) => {
    if (!isObject(record) && !wanted) {
      primitives[row] = show(record);
      return;
    }
    for (const key of wanted ?? Object.keys(record)) {
      fields[key] ??= [];
      if (isObject(record) && Object.hasOwn(record, key)) fields[key][row] = show(record[key]);
    }
  });
  /** @type {Column[]} */
  const columns = [['(index)', Object.keys(records)], ...Object.entries(fields)];
  if (primitives.length > 0) columns.push(['Values', primitives]);
  return columns;
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted
 * @param {(value: unknown, options: object) => string} inspect
 */
function table(data, wanted, inspect) {
  /** @param {any} value */
  function show(value) {
    const isList = Array.isArray(value) || isTypedArray(value);
    const isWide = isObject(value) && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
  }
  const isCollection = [isMap, isSet, isMapIterator, isSetIterator].some((test) => test(data));
  return draw(isCollection ? collectionColumns(data, show) : recordColumns(data, wanted, show));
}

module.exports = { table };
