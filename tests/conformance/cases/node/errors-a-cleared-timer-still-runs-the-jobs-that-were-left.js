// Node still wakes for a timer that was cleared, and then runs the jobs that an error has left.
// @hosts node
// @order fixed
process.on('uncaughtException', () => {});
setImmediate(() => {
  clearTimeout(setTimeout(console.log, 1, 'cleared'));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  process.nextTick(() => {
    queueMicrotask(() => console.log('job'));
    setImmediate(console.log, 'immediate');
    throw new Error('handled');
  });
});
