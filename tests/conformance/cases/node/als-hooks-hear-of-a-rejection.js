// The hooks for a settled promise are also called when it is rejected.
// @hosts node
// @order fixed
const { createHook } = require('async_hooks');
const { promiseHooks } = require('v8');

const heard = [];
const hook = createHook({ promiseResolve: () => heard.push('promiseResolve') }).enable();
const stop = promiseHooks.onSettled(() => heard.push('settled'));
const rejected = [Promise.reject(1), new Promise((_, reject) => reject(2)), (async () => null.x)()];
stop();
hook.disable();
console.log(heard.sort().join(' '));
Promise.allSettled(rejected);
