// enterWith() holds for the rest of a callback and what that starts. Errors are handled in their store.
// @hosts node
// @order fixed
setImmediate(() => show('earlier immediate'));
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage({ defaultValue: 'none' });
const show = (place) => console.log(place, storage.getStore());
process.on('uncaughtException', (error) => show(`uncaught ${error}`));
process.on('unhandledRejection', (reason) => show(`rejection ${reason}`));
setImmediate(() => {
  storage.enterWith('entered');
  process.nextTick(show, 'tick');
  Promise.resolve('job').then(show);
  storage.exit(show, 'exit');
});
setImmediate(show, 'next immediate');
storage.run('a', () => setImmediate(() => { throw 'in an immediate'; }));
storage.run('b', () => setImmediate(() => process.nextTick(() => { throw 'in a tick'; })));
storage.run('c', () => setImmediate(async () => { await null; throw 'in a job'; }));
setImmediate(() => setImmediate(show, 'last'));
storage.enterWith('main');
