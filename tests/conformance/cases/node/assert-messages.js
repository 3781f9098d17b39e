// Failed assertions say what Node's say, and assert.rejects() takes as many jobs.
// @hosts node
// @order fixed
const assert = require('node:assert');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, JSON.stringify(error.message));
  }
}

const cycle = () => {
  const list = [];
  return Object.assign(list, [list]);
};
const failing = () => {
  throw new Error('thrown');
};

attempt(() => assert.deepStrictEqual(cycle(), cycle()));
attempt(() => assert.deepStrictEqual(new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])));
attempt(() => assert.deepEqual(new Map([[1, '2']]), new Map([['1', 2]])));
attempt(() => assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 0 }, { a: [1, 3] }));
attempt(() => assert.ok(1 > 2));
attempt(() => assert.strictEqual(1, 2));
attempt(() => assert.strictEqual('hello world foo', 'hello world bar'));
attempt(() => assert.strictEqual({ a: 1 }, { a: 1 }));
attempt(() => assert.deepStrictEqual({ b: [1, 2, 3] }, { b: [1, 2, 4, 5] }));
attempt(() => assert.deepStrictEqual([...'abcdefghijkl'], [...'abcdefghijkm']));
attempt(() => assert.deepStrictEqual(new Error('a'), new Error('b')));
attempt(() => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }));
attempt(() => assert.throws(() => {}, TypeError));
attempt(() => assert.throws(failing, TypeError));
attempt(() => assert.throws(failing, { message: 'other', name: /Error/ }));
attempt(() => assert.match('a', /b/));

assert.rejects(Promise.reject(new Error('no')), /no/).then(() => console.log('rejected'));
let chain = Promise.resolve();
for (let job = 1; job <= 4; job++) chain = chain.then(() => console.log('job', job));
