// The last timer of a list throws, and its ticks still run before the next list. If one of them throws, only Node 10 runs the rest first.
// @hosts node node10
// @order timed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setTimeout(() => {
  process.nextTick(() => { throw new Error('in a tick'); });
  process.nextTick(() => console.log('second tick'));
  throw new Error('in the first list');
}, 1);
setTimeout(() => console.log('second list'), 20);
for (const until = Date.now() + 30; Date.now() < until; );
