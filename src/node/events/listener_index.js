'use strict';
// Finding a listener in an emitter's array. The last match counts, so a plain search passes all
// later listeners. For a long array it is known which functions match only once.

/** @typedef {Function & {listener?: Function}} Listener */

const SHORT = 32;

/**
 * Packages also change the arrays directly; `length` shows that.
 * @type {WeakMap<Listener[], {length: number, matches: Map<Function, number>}>}
 */
const indexes = new WeakMap();

/**
 * A listener has joined the array, or left it.
 * @param {Listener[]} list
 * @param {Listener} entry
 * @param {1 | -1} change
 */
function noteChange(list, entry, change) {
  const index = list.length >= SHORT ? indexes.get(list) : undefined;
  if (!index) return;
  if (list.length === SHORT) return void indexes.delete(list);
  index.length += change;
  for (const key of entry.listener ? [entry, entry.listener] : [entry]) {
    const count = (index.matches.get(key) ?? 0) + change;
    if (count > 0) index.matches.set(key, count);
    else index.matches.delete(key);
  }
}

/** @param {Listener[]} list @param {Function} listener */
function countMatches(list, listener) {
  if (indexes.get(list)?.length !== list.length) {
    indexes.set(list, { length: 0, matches: new Map() });
    for (const entry of list) noteChange(list, entry, 1);
  }
  return indexes.get(list)?.matches.get(listener) ?? 0;
}

/**
 * Of the last entry that is `listener`, or that `once()` has made of it; -1 if there is none.
 * @param {Listener[]} list
 * @param {Function} listener
 */
function findLast(list, listener) {
  let position = list.length - 1;
  if (list[position] === listener) return position;
  const count = list.length > SHORT ? countMatches(list, listener) : Infinity;
  if (count === 0) return -1;
  if (count === 1 && list[0].listener === listener) return 0;
  const only = count === 1 ? list.indexOf(listener) : -1;
  if (only >= 0) return only;
  while (position >= 0 && list[position] !== listener && list[position].listener !== listener)
    position--;
  return position;
}

module.exports = { findLast, noteChange };
