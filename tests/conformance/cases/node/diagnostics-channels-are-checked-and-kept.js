// A tracing channel is made only of channels, and a channel that somebody hears is never forgotten.
// @hosts node
// @order fixed
const { channel, hasSubscribers, subscribe, tracingChannel, unsubscribe } = require('diagnostics_channel');

for (const source of [7, { start: 'name' }, { start: channel('a'), end: {} }]) {
  try {
    tracingChannel(source);
  } catch (error) {
    console.log(error.code);
  }
}
const held = channel('held');
const storage = new (require('async_hooks').AsyncLocalStorage)();
subscribe('heard', console.log);
channel('bound').bindStore(storage);
setImmediate(() => {
  for (let i = 0; i < 500; i++) channel(`passing ${i}`);
  channel('heard').publish('message');
  channel('bound').runStores('store', () => console.log(storage.getStore()));
  console.log(channel('held') === held, unsubscribe('heard', console.log), hasSubscribers('heard'));
});
