// URLSearchParams and its iterators have Node's errors, and are shown as Node shows them.
// @hosts node
// @order fixed
const { inspect } = require('util');
const params = new URLSearchParams('a=1&b=2&b=3');
const calls = [
  () => params.get.call({}), () => params.append('a'), () => params.has(Symbol()), () => params.set('a', { toString() { throw new Error('own'); } }),
  () => params.forEach(), () => params.keys().next.call(undefined), () => params.entries.call(undefined), () => params[inspect.custom].call({}),
  () => new URLSearchParams([[1]]), () => new URLSearchParams({ [Symbol.iterator]: 1 }), () => new URLSearchParams({ [Symbol()]: 1 }), () => new URLSearchParams(Symbol()),
];
for (const call of calls) try { call(); } catch (error) { console.log(error.name, error.code, error.message); }
for (const options of [{}, { depth: -1 }, { breakLength: 1 }, { colors: true, breakLength: 40 }]) {
  for (const value of [params, params.keys(), params.entries()]) console.log(JSON.stringify(inspect(value, options)));
}
console.log(params[inspect.custom](1, { breakLength: 80 }), params.keys().next(), new URLSearchParams().keys());
console.log(`${new URLSearchParams(null)}`, `${new URLSearchParams({ '\ud800': 1, '\ud801': 2 })}`, `${new URLSearchParams('%=%zz+%e9')}`);
console.log(Object.keys(URLSearchParams.prototype).sort().join(), Object.keys(Object.getPrototypeOf(params.keys())));
