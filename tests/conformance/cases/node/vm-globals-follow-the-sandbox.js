// Declarations, definitions, deletions and read-only properties inside a context show in its sandbox.
// @hosts node
// @order fixed
const vm = require('vm');
function attempt(text, sandbox = {}) {
  let result;
  try { result = vm.runInNewContext(text, sandbox); } catch (error) { result = `${error.name}: ${error.message}`; }
  console.log(text, '=>', result, Object.getOwnPropertyDescriptors(sandbox));
}
const locked = () => Object.defineProperty({}, 'a', { value: 1 });
attempt('var a; typeof a');
attempt('var a = 1; let b = 2; c = 3; function d() {} a + b + c');
attempt('var a; a', { a: 1 });
attempt('function a() {} typeof a', { a: 1 });
attempt('"use strict"; a = 1');
attempt('"use strict"; var a = 1; a = 2; this.b = 3');
attempt('a');
attempt('a', { a: undefined });
attempt('a = 2; a', locked());
attempt('"use strict"; a = 2', locked());
attempt('undefined = 1; NaN = 2; [undefined, NaN].join()');
attempt('delete a; typeof a', { a: 1 });
attempt('delete a', locked());
attempt('Object.defineProperty(this, "a", { value: 1 }); a');
attempt('Object.defineProperty(this, "a", { get() { return 5; } }); a');
attempt('this[0] = 1; this[Symbol.for("s")] = 2; this[0]');
attempt('var b = 1; Object.keys(this).sort().join()', { a: 1 });
attempt('["a" in this, this.hasOwnProperty("a"), a].join()', Object.create({ a: 1 }));
attempt('a = 2', Object.create({ a: 1 }));
attempt('Array = 1; Array');
attempt('[this === globalThis, (function () { return this; })() === this, typeof Object, typeof process].join()');
attempt('Object.getOwnPropertyDescriptor(this, "Math").enumerable');
attempt('Object.create(this).a = 2; a', { a: 1 });
attempt('(0, eval)("var a = 1"); Function("b = 2")()');
attempt('typeof Object + typeof a', new Proxy({ a: 1 }, {}));
attempt('a = 1; a', Object.freeze({}));
const page = {};
page.window = page;
console.log(vm.runInNewContext('window === this && window.window === this', page));
const context = vm.createContext();
vm.runInContext('var early; let late', context);
for (const text of ['let early', 'var late']) {
  try { vm.runInContext(text, context); } catch (error) { console.log(error.message); }
}
const bare = vm.createContext(vm.constants.DONT_CONTEXTIFY);
console.log(vm.isContext(bare), vm.runInContext('var a = 1; globalThis', bare) === bare, bare.a);
