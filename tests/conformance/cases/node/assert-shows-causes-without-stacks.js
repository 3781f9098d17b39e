// A failed comparison of errors shows their causes without stacks. Functions are shown on one line.
// @hosts node
// @order fixed
const assert = require('node:assert');

const wrapped = (text) => new Error('outer', { cause: new Error('middle', { cause: new Error(text) }) });
const pairs = [
  [wrapped('a'), wrapped('b')],
  [function first() {}, function second() {}],
];
for (const [actual, expected] of pairs) {
  try {
    assert.deepStrictEqual(actual, expected);
  } catch (error) {
    console.log(error.message);
  }
}
