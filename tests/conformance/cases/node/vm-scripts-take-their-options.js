// A script or a compiled function has its offsets, scopes, time limit and cached data, and checks its options.
// @hosts node
// @order fixed
const vm = require('vm');
function attempt(run) {
  try { console.log(run()); } catch (error) { console.log(error.name, error.code, error.message); }
}
const head = (run) => { try { run(); } catch ({ stack }) { return stack.split('\n').slice(0, 6).join('\n'); } };
const counter = new vm.Script('globalThis.count = (globalThis.count ?? 0) + 1; [] instanceof Array && tag`a` instanceof Array');
const [first, second] = [{ tag: (parts) => parts }, { tag: (parts) => parts }].map((each) => vm.createContext(each));
attempt(() => [first, second, first].map((each) => counter.runInContext(each)).join() + ` ${first.count} ${second.count}`);
attempt(() => new vm.Script('[]').runInNewContext() instanceof Array);
attempt(() => head(() => vm.runInThisContext('\nthrow new Error("x")', { filename: 'a.js', lineOffset: 10 })));
attempt(() => vm.runInThisContext('new Error().stack', { filename: 'a.js', columnOffset: 5 }).split('\n')[1]);
attempt(() => vm.runInThisContext('\n\nnew Error().stack', { lineOffset: -1 }).split('\n')[1]);
attempt(() => head(() => new vm.Script('var 5;', 'b.js')).split('\n').slice(0, 5));
attempt(() => head(() => vm.runInThisContext('null.x', { displayErrors: false })).split('\n', 2));
attempt(() => vm.runInNewContext('try { for (;;); } finally { seen(); }', { seen: console.log }, { timeout: 5 }));
attempt(() => vm.runInNewContext('1 + 1', {}, { timeout: 60000 }));
attempt(() => vm.runInNewContext('inner()', { inner: () => vm.runInNewContext('for (;;);', {}, { timeout: 60000 }) }, { timeout: 5 }));
attempt(() => vm.runInNewContext('inner()', { inner: () => vm.runInNewContext('for (;;);', {}, { timeout: 5 }) }, { timeout: 60000 }));
for (const text of ['eval("1")', 'Function("")']) attempt(() => vm.runInNewContext(text, {}, { contextCodeGeneration: { strings: false } }));

const sum = vm.compileFunction('return a + b', ['a', 'b']);
attempt(() => [sum(1, 2), sum.name, sum.length, `${sum}`]);
attempt(() => vm.compileFunction('return [a, b].join()', [], { contextExtensions: [{ a: 1, b: 1 }, { b: 2 }] })());
attempt(() => vm.compileFunction('return count', [], { parsingContext: first })());
attempt(() => vm.compileFunction('}); (function () {'));
attempt(() => vm.compileFunction('return new Error().stack', [], { lineOffset: 3, columnOffset: 2 })().split('\n')[1]);

const cachedData = new vm.Script('1').createCachedData();
attempt(() => ['1', '1 + 2'].map((text) => new vm.Script(text, { cachedData }).cachedDataRejected));
attempt(() => new vm.Script('1', { produceCachedData: true }).cachedDataProduced);
attempt(() => ['1\n//# sourceMappingURL=a.map', '1'].map((text) => new vm.Script(text).sourceMapURL));

for (const options of [1, null, { filename: 1 }, { lineOffset: 0.5 }, { columnOffset: '1' }, { cachedData: 'a' }, { produceCachedData: 1 }, { importModuleDynamically: 1 }]) attempt(() => new vm.Script('', options));
for (const options of [null, 'a', { timeout: 0 }, { timeout: '1' }, { displayErrors: 1 }, { breakOnSigint: 1 }]) attempt(() => new vm.Script('').runInThisContext(options));
for (const options of [null, { name: 1 }, { origin: 1 }, { codeGeneration: 1 }, { codeGeneration: { wasm: 1 } }, { microtaskMode: 'a' }]) attempt(() => vm.createContext({}, options));
for (const options of [{ contextName: 1 }, { contextCodeGeneration: { strings: 1 } }]) attempt(() => vm.runInNewContext('', {}, options));
for (const value of [undefined, null, 'a', {}, []]) { attempt(() => vm.isContext(value)); attempt(() => vm.runInContext('', value)); }
attempt(() => vm.createContext(function () {}) && 'accepted');
for (const rest of [[1], ['', 1], ['', [1]], ['', [], null], ['', [], { parsingContext: {} }], ['', [], { contextExtensions: 1 }], ['', [], { contextExtensions: [1] }]]) attempt(() => vm.compileFunction(...rest));
