// createHook tells of promises, ticks, timers and a program's own resources, from init to destroy.
// @hosts node
// @order fixed
const { AsyncResource, createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } = require('async_hooks');
const names = new Map([[0, 'nothing'], [1, 'main']]);
const events = [];
const note = (event) => (id) => names.has(id) && events.push(`${event} ${names.get(id)}`);
const here = (place) => events.push(`${place} in ${names.get(executionAsyncId())} from ${names.get(triggerAsyncId())}`);
createHook({
  init(id, type, trigger) {
    names.set(id, `${type}${names.size - 1}`);
    events.push(`init ${names.get(id)} from ${names.get(trigger)}`);
  },
  before: note('before'),
  after: note('after'),
  promiseResolve: note('resolve'),
  destroy: (id) => /^PROMISE/.test(names.get(id)) || note('destroy')(id),
}).enable();
here('script');
const resource = new AsyncResource('Own');
Promise.resolve().then(() => here('reaction'));
process.nextTick(() => here('tick'));
const timer = setTimeout(async () => {
  events.push(`is the timer: ${executionAsyncResource() === timer}`);
  resource.runInAsyncScope(here, null, 'own');
  resource.emitDestroy();
  await null;
  here('continuation');
  clearImmediate(setImmediate(() => {}));
}, 1);
process.on('exit', () => require('fs').writeSync(1, `${events.filter((event) => !event.startsWith('destroy')).join('\n')}\n${events.filter((event) => event.startsWith('destroy')).sort().join('\n')}\n`));
