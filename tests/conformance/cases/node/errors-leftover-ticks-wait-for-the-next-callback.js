// Ticks that an error has left behind follow the next callback. Only the first poll has one of Node's own, and not on Node 10.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
function leaveATick(when) {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => { throw new Error(when); });
  process.nextTick(() => console.log('leftover tick'));
}
leaveATick('at the start');
setImmediate(() => setTimeout(leaveATick, 5, 'later'));
