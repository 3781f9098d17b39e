// An Assert has options of its own, cycles must close together, and a stack begins in the caller.
// @hosts node
// @order fixed
const assert = require('node:assert');

function failureOf(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    return error;
  }
}

const lines = 'a\n'.repeat(60);
for (const options of [undefined, { diff: 'full' }, { strict: false }, { skipPrototype: true }]) {
  const own = new assert.Assert(options);
  const { diff, message } = failureOf(() => own.notStrictEqual(lines, lines));
  console.log(diff, message.length, own.equal.name);
  console.log(!failureOf(() => own.deepStrictEqual(new (class {})(), {})));
}
console.log(failureOf(() => assert.Assert()).code, failureOf(() => new assert.Assert({ diff: 1 })).code);

const [short, long] = [{}, { next: {} }];
short.next = short;
long.next.next = long;
const bare = (object) => Object.setPrototypeOf(object, null);
const pairs = [
  [short, long],
  [long, { next: short }],
  [new Array(1), [undefined]],
  [Object.create({ a: 1 }), {}],
  [bare(new Date(0)), bare(new Date(1))],
  [new Error('a'), new Error('a', { cause: undefined })],
];
const kinds = ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'];
for (const [a, b] of pairs) console.log(kinds.map((kind) => failureOf(() => assert[kind](a, b))?.code));

console.log(failureOf(() => assert.strictEqual(`${lines}b`, `${lines}c`)).message);
console.log(failureOf(() => assert.strictEqual([], Object)).message);
class Twin extends Error {}
const throwOther = () => {
  throw new (class Twin extends Error {})();
};
console.log(failureOf(() => assert.throws(throwOther, Twin)).message);

const calls = [() => assert.equal(1, 2), () => assert.throws(() => {}), () => assert.fail(0)];
for (const call of calls) console.log(/ {4}at .*/.exec(failureOf(call).stack)[0].includes(__filename));
const first = () => new Error('first');
const unwanted = first();
const second = () => assert.ifError(unwanted);
console.log(/at second[^]*at first/.test(failureOf(second).stack));
