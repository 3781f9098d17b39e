// V8's options for gc() and for the stack take effect. Promise hooks see each promise, and async
// hooks also see one that is older than they are.
// @hosts node
// @order fixed
const { createHook, executionAsyncId } = require('async_hooks');
const v8 = require('v8');
const vm = require('vm');

function depth(reached = 0) {
  try {
    return depth(reached + 1);
  } catch {
    return reached;
  }
}

console.log(vm.runInNewContext('typeof gc'));
v8.setFlagsFromString('--expose_gc');
console.log(vm.runInNewContext('typeof gc'), typeof gc);
console.log(v8.getHeapSpaceStatistics().some((space) => space.space_name === 'old_space'));

const options = ['--stack-size=200', '--stack-trace-limit=3', '--disallow-code-generation-from-strings'];
const script = `${depth}
  console.log(depth() < 5000, Error.stackTraceLimit);
  try { eval('1'); } catch (error) { console.log(error.name); }`;
console.log(`${require('child_process').execFileSync(process.execPath, [...options, '-e', script])}`);

try {
  v8.promiseHooks.onInit(async () => {});
} catch (error) {
  console.log(error.code);
}

const seen = [];
setImmediate(() => {
  const stop = v8.promiseHooks.createHook({
    init: (_, parent) => seen.push(parent ? 'child' : 'root'),
    settled: () => seen.push('settled'),
    before: () => seen.push('before'),
    after: () => seen.push('after'),
  });
  Promise.resolve()
    .then(() => {})
    .then(stop);
  setImmediate(enableLate);
});

function enableLate() {
  console.log(seen.splice(0).join());
  const hook = createHook({ before: () => seen.push('before'), after: () => seen.push('after') });
  Promise.resolve()
    .then(() => hook.enable())
    .then(() => seen.push(executionAsyncId() > 1))
    .then(() => hook.disable());
  setImmediate(() => console.log(seen.join()));
}
