// Each kind of value has the bytes that V8 gives it, and reads back as it was.
// @hosts node
// @order fixed
const { Serializer, Deserializer } = require('v8');
const { isDeepStrictEqual } = require('util');

const withStack = (error) => Object.assign(error, { stack: 'at' });
const cyclic = withStack(new RangeError('m', { cause: 0 }));
cyclic.cause = { cyclic };
const shared = {};
const buffer = new ArrayBuffer(8);
const resizable = new ArrayBuffer(4, { maxByteLength: 200 });
const groups = {
  // In an array of numbers alone, V8 would hold the whole ones as doubles too.
  numbers: [null, 0, 63, 64, -64, -65, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, -0, Infinity],
  bigints: [0n, 1n, -255n, 2n ** 64n - 1n, -(2n ** 64n)],
  strings: ['', 'é', '€', '\ud800', 'a\0b', ['a', '€']],
  boxed: [Object(true), Object(false), Object(1), Object(-1n), Object('s'), new Date(5)],
  patterns: [/a/, /\//dgimsuy, /b/v],
  keys: [{ b: 1, 5: 2, 4294967294: 3, 4294967295: 4, '01': 5, '': 6 }, JSON.parse('{"__proto__":1}')],
  arrays: [[], [1, , 3], Object.assign(['a'], { more: 1 }), Array(300), [shared, shared]],
  collections: [new Map([[shared, new Set([shared, 1])]]), new Set()],
  errors: [cyclic, withStack(new Error()), withStack(new (class Own extends TypeError {})('t'))],
  views: [[new Uint16Array(buffer, 2, 1), buffer, new DataView(buffer, 1)], new BigInt64Array(1)],
  resizable: [new Uint8Array(resizable, 1), new Uint8Array(resizable, 1, 3)],
};
function write(value) {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}
for (const [name, values] of Object.entries(groups)) {
  for (const value of values) {
    const bytes = write(value);
    const deserializer = new Deserializer(bytes);
    deserializer.readHeader();
    const copy = deserializer.readValue();
    const same = name === 'errors' ? write(copy).equals(bytes) : isDeepStrictEqual(copy, value);
    console.log(name, bytes.toString('hex', 2), same);
  }
}
const tracking = structuredClone(groups.resizable);
tracking[0].buffer.resize(10);
console.log(tracking.map((view) => view.length).join());
