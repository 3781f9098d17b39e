// A context has its own promise for import(), and its own share of the memory. A module's requests
// differ by their attributes, and a function's text may end with a bare `return`.
// @hosts node
// @order fixed
const vm = require('vm');
const { Worker, isMainThread } = require('worker_threads');

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code ?? error.message);
  }
}

async function main() {
  show(() => vm.compileFunction('return')());
  show(() => vm.runInNewContext('Object.freeze(globalThis)'));
  const comment = '//# sourceMappingURL=a.map';
  for (const text of [`1\n${comment}`, `\`\n${comment}\n\``, `/*\n${comment}\n*/`])
    show(() => new vm.Script(text).sourceMapURL);

  const context = vm.createContext(Object.defineProperty({}, 'fixed', { value: 1 }));
  show(() => {
    'use strict';
    vm.runInContext('this', context).fixed = 2;
  });
  const importModuleDynamically = () => import('os');
  const code = 'globalThis.loading = import("any"); loading instanceof Promise';
  show(() => vm.runInContext(code, context, { importModuleDynamically }));
  console.log(typeof (await context.loading).cpus);

  const imports = ['', 'with { a: "1", b: "2" }', 'with {}', 'with { b: "2", a: "1" }', 'with { a: "1" }'];
  const module = new vm.SourceTextModule(imports.map((end) => `import "m" ${end};`).join(''));
  console.log(module.moduleRequests.map(({ attributes }) => ({ ...attributes })));

  show(() => vm.measureMemory({ mode: 'other' }));
  vm.runInContext('var kept = Array.from({ length: 20000 }, () => ({}))', context);
  const { total, current, other } = await vm.measureMemory({ mode: 'detailed', execution: 'eager' });
  const largest = Math.max(...other.map((each) => each.jsMemoryEstimate));
  const [least, most] = total.jsMemoryRange;
  console.log(largest > 2e5, least >= largest + current.jsMemoryEstimate, most >= least, context.kept.length);
}

if (isMainThread) new Worker(__filename, { execArgv: ['--experimental-vm-modules', '--no-warnings'] });
else main();
