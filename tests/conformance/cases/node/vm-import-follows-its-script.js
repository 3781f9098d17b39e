// import() in code that vm has compiled goes by the option of that script, whatever its name is.
// @hosts node
// @order fixed
const vm = require('vm');
const { Worker, isMainThread } = require('worker_threads');

async function show(label, promise) {
  const text = await Promise.resolve(promise).then(
    (namespace) => typeof namespace.join,
    (error) => error.code,
  );
  require('fs').writeSync(1, `${label}: ${text}\n`);
}

async function main() {
  const referrers = [];
  function importModuleDynamically(specifier, referrer) {
    referrers.push(referrer);
    return import(`node:${specifier}`);
  }
  const options = { importModuleDynamically };
  const own = new vm.Script('import("path")', options);
  const plain = new vm.Script('import("path")');
  await show('with a callback', own.runInThisContext());
  await show('without one', plain.runInThisContext());
  await show('in eval', vm.runInThisContext('eval(`import("path")`)', options));
  const body = vm.compileFunction('return import("path")', [], options);
  await show('in a function', body());
  const context = vm.createContext({}, options);
  await show('a script of a context', plain.runInContext(context));
  const orphan = 'Promise.resolve(`import("path")`).then(eval)';
  await show('with no script', vm.runInContext(orphan, context));
  const usual = { importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  await show('the usual loader', vm.runInNewContext('import("path")', {}, usual));
  const places = [own, body, context].map((each) => referrers.indexOf(each));
  require('fs').writeSync(1, `${places}\n`);
  if (isMainThread) new Worker(__filename, { execArgv: ['--experimental-vm-modules'] });
}
main();
