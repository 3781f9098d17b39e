// A failed assert() quotes its own call and no more of the line. An error shortens long strings.
// @hosts node
// @order fixed
const assert = require('node:assert');
const { inspect } = require('node:util');

const box = { assert };
const failures = [
  () => assert(0 === 1), () => 'a comma, and more on the line',
  () => box.assert.ok(/[)]/.test(')') && `(${0}` === '') || 'more',
  () => box?.assert['ok'](false),
  () => require('node:assert').ok(0),
  () => assert.ok(
    null,
  ),
  () => assert.throws(() => { throw 'text'; }, {}),
  () => assert.throws(() => { throw { a: 1 }; }, RangeError),
  () => assert.deepEqual(Float32Array.of(NaN), Float32Array.of(NaN), 'NaN differs'),
  () => assert.deepEqual(Float32Array.of(0), Float32Array.of(-0)),
];
for (const failure of failures) {
  try {
    console.log(failure());
  } catch (error) {
    console.log(error.name, JSON.stringify(error.message));
  }
}

const error = new assert.AssertionError({ actual: 'a\n'.repeat(11), expected: 'b'.repeat(520), message: 'm' });
console.log(inspect(error).match(/(actual|expected): .*/g), error.actual.length, error.expected.length);
