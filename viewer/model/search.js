// Look-ups, most of them in lists that are in the order of their events.
/** @import { Span } from './types' */

/**
 * How many of the items have happened by event `at`.
 * @param {{ at: number }[]} items
 * @param {number} at
 */
export function countBy(items, at) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].at <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template {{ at: number }} T
 * @param {T[]} items
 * @param {number} at
 * @returns {T | undefined}
 */
export function latestBy(items, at) {
  return items[countBy(items, at) - 1];
}

/**
 * @template {Span} T
 * @param {T[]} spans
 * @param {number} at
 */
export function openAt(spans, at) {
  return spans.filter((span) => span.at <= at && at < span.until);
}

/**
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => NoInfer<V>} create
 */
export function getOrCreate(map, key, create) {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}
