// A diagnostics channel runs its subscribers and its action in the stores that are bound to it.
// @hosts node
// @order fixed
const { AsyncLocalStorage } = require('async_hooks');
const { channel, tracingChannel } = require('diagnostics_channel');
const storage = new AsyncLocalStorage();
const show = (where) => () => console.log(where, storage.getStore());
const plain = channel('plain');
plain.bindStore(storage, (message) => message + 1);
console.log(plain.hasSubscribers);
plain.subscribe(show('subscriber'));
plain.runStores(1, show('action'));
console.log(plain.unbindStore(storage), plain.unbindStore(storage));
const traced = tracingChannel('traced');
traced.start.bindStore(storage, () => 'start');
traced.asyncStart.bindStore(storage, () => 'async start');
traced.subscribe({ end: show('end'), asyncEnd: show('async end') });
traced.traceCallback((done) => setImmediate(done), 0, {}, undefined, show('callback'));
