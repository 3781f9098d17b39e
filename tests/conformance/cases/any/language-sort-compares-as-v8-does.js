// sort is stable, and gives V8's results for comparators that do not keep the rules.
// @hosts node browser
// @order fixed
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
console.log([3, 1, 2].sort(() => -1).join(), [3, 1, 2].sort(() => 1).join(), [3, 1, 2].sort((a, b) => a > b).join());
const rows = Array.from({ length: 1000 }, (_, place) => ({ key: random(20), place }));
rows.sort((a, b) => (a.key < b.key ? -1 : 0));
console.log(rows.slice(1).every((row, n) => (row.key - rows[n].key || row.place - rows[n].place) > 0));
try {
  rows.sort((a, b) => { if (random(500) === 0) throw 'stopped'; return b.place - a.place; });
} catch (error) {
  console.log(error, new Set(rows).size);
}
