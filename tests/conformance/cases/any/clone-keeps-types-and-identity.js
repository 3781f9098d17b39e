// A clone keeps every standard type, and which of its parts are one object.
// @hosts node browser
// @order fixed
const show = (value) => {
  if (Object(value) !== value) return `${typeof value} ${Object.is(value, -0) ? '-0' : JSON.stringify(String(value))}`;
  const contents = value instanceof Date ? value.getTime() : value[Symbol.iterator] ? [...value].join() : String(value);
  return `${value.constructor.name} ${contents}`;
};
const typed = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
for (const value of [
  undefined, null, true, -0, NaN, 2 ** 31, 1.5, -(10n ** 30n), 'é\0\ud800😀', Object(1), Object('s'), Object(false), Object(2n),
  new Date(5), new Date(NaN), /a\/b/giu, new Map([[1, 2], ['a', NaN]]), new Set([3, 'b']),
  ...typed.map((Type) => Type.of(1, 2, 3).subarray(1)), BigInt64Array.of(-1n), BigUint64Array.of(1n),
]) console.log(show(structuredClone(value)));

const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const key = { é: 1 };
const sparse = Object.assign([1, , 3], { 9: 'far', extra: key });
sparse.length = 12;
const copy = structuredClone({ key, map: new Map([[key, new Set([key])]]), sparse, views: [new DataView(buffer, 2, 4), new Uint8Array(buffer, 0, 8)] });
console.log('one key', copy.map.get(copy.key).has(copy.key) && copy.sparse.extra === copy.key, Object.keys(copy.key).join());
console.log('sparse', copy.sparse.length, Object.keys(copy.sparse).join());
console.log('one buffer', copy.views[0].buffer === copy.views[1].buffer, copy.views[0].byteOffset, copy.views[0].buffer.maxByteLength);

const odd = structuredClone({ get a() { delete this.b; this.c = 3; return 1; }, b: 2, ['__proto__']: 4, [Symbol()]: 5 });
console.log(Reflect.ownKeys(odd).join(), Object.getPrototypeOf(odd) === Object.prototype);
