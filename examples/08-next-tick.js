// Node empties the nextTick queue, then the promise jobs, and
// repeats until both are empty.
Promise.resolve().then(() => {
  console.log('3: a promise job');
  process.nextTick(() => console.log('5: its tick waits for the other promise jobs'));
});
Promise.resolve().then(() => console.log('4: another promise job'));

process.nextTick(() => {
  console.log('1: a tick, although it was queued last');
  process.nextTick(() => console.log('2: its tick, still ahead of promise jobs'));
});

// @hosts node node10
// @order fixed
