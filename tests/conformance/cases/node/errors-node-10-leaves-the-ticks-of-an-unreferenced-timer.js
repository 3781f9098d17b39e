// After a handled error, Node 10 goes back to a list of timers, but not to an unreferenced timer.
// @hosts node10
// @order timed
process.on('uncaughtException', () => console.log('handled'));
function leaveAJob(name) {
  setImmediate(() => console.log(`immediate of ${name}`));
  Promise.resolve().then(() => console.log(`job of ${name}`));
  process.nextTick(() => { throw new Error(name); });
}
setTimeout(leaveAJob, 10, 'an unreferenced timer').unref();
setTimeout(leaveAJob, 50, 'a listed timer');
setTimeout(() => {
  setTimeout(() => {}, 90).unref();
  leaveAJob('a timer whose list an unreferenced one takes over');
}, 90);
