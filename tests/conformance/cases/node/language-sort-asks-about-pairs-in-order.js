// A short array's comparator sees the pairs in the order of Node 26. Other versions of V8 differ.
// @hosts node
// @order fixed
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
for (const length of [2, 3, 5, 8, 13]) {
  const pairs = [];
  Array.from({ length }, () => random(10)).sort((a, b) => (pairs.push(`${a}${b}`), a - b));
  console.log(pairs.join(' '));
}
