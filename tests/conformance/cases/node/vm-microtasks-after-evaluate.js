// With microtaskMode, the jobs of a context's functions run right after each of its scripts, within
// its timeout, and at no other time.
// @hosts node
// @order fixed
const vm = require('vm');

const { promise: outer, resolve } = Promise.withResolvers();
const sandbox = { log: console.log, outer };
const context = vm.createContext(sandbox, { microtaskMode: 'afterEvaluate' });
Promise.resolve().then(() => console.log('a job of the main context'));
vm.runInContext(
  `Promise.resolve().then(() => log('then'));
   (async () => { await null; log('await'); })();
   outer.then(() => log('after the outer promise'));
   globalThis.later = () => Promise.resolve().then(() => log('from a call'));
   log('script');`,
  context,
);
console.log('evaluated');
sandbox.later();
resolve();

try {
  const endless = 'Promise.resolve().then(() => { for (;;); })';
  vm.runInNewContext(endless, {}, { microtaskMode: 'afterEvaluate', timeout: 5 });
} catch (error) {
  console.log(error.code);
}

setImmediate(() => {
  console.log('immediate');
  vm.runInContext('', context);
  sandbox.later();
});
