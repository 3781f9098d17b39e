// Keys that differ only in their high bits, and long strings however they were made, are found again.
// @hosts node browser
// @order fixed
const numbers = Array.from({ length: 2000 }, (_, n) => n * 65536);
const object = Object.fromEntries(numbers.map((key) => [key, key]));
for (const key of numbers.slice(0, 1500)) delete object[key];
console.log(Object.keys(object).length, numbers.filter((key) => object[key] === key).length);
for (const keyOf of [(n) => n, (n) => n / 3, (n) => BigInt(n), (n) => BigInt(n) << 64n, (n) => `${n}`]) {
  const set = new Set(numbers.map(keyOf));
  console.log(set.size, numbers.every((n) => set.has(keyOf(n))), set.has(keyOf(1)));
}
const half = 'x'.repeat(20000);
console.log(new Set([...numbers, half + half]).has('x'.repeat(40000)), new Set([1.0, 0]).has(-0), new Set([NaN]).has(0 / 0));
