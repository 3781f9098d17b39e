// Ticks that an error has left behind run as the check phase begins; on Node 10, after its immediates.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setImmediate(() => console.log('immediate'));
process.nextTick(() => { throw new Error('in a tick'); });
process.nextTick(() => console.log('leftover tick'));
