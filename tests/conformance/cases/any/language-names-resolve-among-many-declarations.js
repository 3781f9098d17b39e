// Among hundreds of declarations, each name still finds the nearest one.
// @hosts node browser
// @order fixed
const many = (line) => Array.from({ length: 200 }, (_, n) => line(n)).join('\n');
const declared = many((n) => `${['const', 'let', 'var'][n % 3]} v${n} = ${n};`);
const uses = `
  const seen = [v0, v1, v2, (() => v199)(), typeof missing];
  { let v1 = 'inner', only = 'block'; seen.push(v1, (() => v1 + only)()); }
  seen.push(v1, typeof only, (() => { return 0 ${many((n) => `+ v${n}`)} })());`;
console.log(new Function(`${declared}${uses} return seen.join()`)());
console.log(new Function('v200 = () => typeof v5', `${declared}${uses} return v200()`)());
console.log(new Function(`${declared} with ({ v3: 'with' }) return [v3, (() => v3)(), v4].join()`)());
console.log(new Function(`${declared} return eval('var v300 = v7; v300 + v8')`)());
console.log((0, eval)(`${declared}${uses} seen.join()`));
for (const again of ['let v198', 'var v0', 'const v2 = 0']) {
  try { new Function(`${declared} ${again}`); } catch (error) { console.log(error.name); }
}
