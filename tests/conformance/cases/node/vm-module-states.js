// A vm module tells its state, refuses what that state forbids, and is evaluated within a timeout.
// @hosts node
// @order fixed
const vm = require('vm');
const { inspect } = require('util');
const { Worker, isMainThread } = require('worker_threads');

const log = (...values) => require('fs').writeSync(1, `${values.join(' ')}\n`);

async function failure(action) {
  try {
    await action();
  } catch (error) {
    log(error.code, error.message);
  }
}

function linked(code, options) {
  const module = new vm.SourceTextModule(code, options);
  module.linkRequests([]);
  module.instantiate();
  return module;
}

async function main() {
  const { SourceTextModule, SyntheticModule } = vm;
  const first = new SourceTextModule('import "a"', { context: vm.createContext({ a: 1 }) });
  log(inspect(first), inspect(first, { depth: -1 }), inspect(first.moduleRequests));
  log(first.dependencySpecifiers === first.dependencySpecifiers);
  await failure(() => first.linkRequests([]));
  await failure(() => first.instantiate());
  await failure(() => Reflect.get(vm.Module.prototype, 'identifier', {}));
  await failure(() => new SourceTextModule('', { context: {} }));
  await failure(() => new SourceTextModule('', { cachedData: first.createCachedData() }));
  await failure(() => new SyntheticModule(['a', 'a'], () => {}));

  const done = linked('');
  log(inspect(done.evaluate()), done.status);
  await failure(() => done.createCachedData());
  const moved = linked('throw new Error()', { identifier: 'm', lineOffset: 2, columnOffset: 5 });
  await moved.evaluate().catch((error) => log(error.stack.split('\n')[1]));

  const endless = linked('for (;;);');
  await failure(() => endless.evaluate({ timeout: 5 }));
  log(endless.status);
  const context = vm.createContext({ log }, { microtaskMode: 'afterEvaluate' });
  await linked('await null; log("awaited")', { context }).evaluate();
  const late = linked('Promise.resolve().then(() => { for (;;); })', { context });
  await failure(() => late.evaluate({ timeout: 5 }));
}

if (isMainThread) new Worker(__filename, { execArgv: ['--experimental-vm-modules'] });
else main();
