'use strict';

/**
 * The length of the run at the start of a sorted list for which the test holds.
 * @template T
 * @param {T[]} list
 * @param {(item: T) => boolean} test
 */
function countWhile(list, test) {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

module.exports = { countWhile };
