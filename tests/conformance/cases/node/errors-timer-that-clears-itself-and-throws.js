// A timer that clears itself and throws leaves no list to come back to, so the next list precedes its ticks. Not on Node 10.
// @hosts node node10
// @order timed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
const interval = setInterval(() => {
  clearInterval(interval);
  process.nextTick(() => console.log('tick'));
  throw new Error('in the first list');
}, 1);
setTimeout(() => console.log('second list'), 20);
for (const until = Date.now() + 30; Date.now() < until; );
