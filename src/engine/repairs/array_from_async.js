'use strict';

/**
 * @this {unknown}
 * @param {any} items
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [thisArg]
 */
async function fromAsync(items, map = undefined, thisArg = undefined) {
  if (map !== undefined && typeof map !== 'function') {
    throw new TypeError(`${String(map)} is not a function`);
  }
  const Result = typeof this === 'function' ? this : Array;
  const result = Reflect.construct(Result, []);
  let index = 0;
  if (items[Symbol.asyncIterator] != null || items[Symbol.iterator] != null) {
    for await (const value of items) {
      result[index] = map ? await map.call(thisArg, value, index) : value;
      index++;
    }
  } else {
    for (const length = Math.trunc(items.length); index < length; index++) {
      const value = await items[index];
      result[index] = map ? await map.call(thisArg, value, index) : value;
    }
  }
  result.length = index;
  return result;
}

module.exports = { fromAsync };
