// When the last immediate of a round throws, the next round follows at once, ahead of ticks and due timers. Not on Node 10.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setImmediate(() => {
  setTimeout(() => console.log('timer'), 1);
  for (const until = Date.now() + 5; Date.now() < until; );
  setImmediate(() => console.log('next round'));
  process.nextTick(() => console.log('tick'));
  throw new Error('in the last');
});
