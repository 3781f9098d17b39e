// Ticks that an error has left behind at the start run before the first immediate; on Node 10, after it.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setImmediate(() => console.log('immediate'));
process.nextTick(() => { throw new Error('in a tick'); });
process.nextTick(() => console.log('leftover tick'));
