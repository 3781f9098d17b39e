// The first randomInt() with a callback waits for the thread pool, with any that follow it; later ones take a tick.
// @hosts node
// @order fixed
const { randomInt } = require('node:crypto');

randomInt(6, () => console.log('first'));
randomInt(6, () => {
  console.log('second');
  randomInt(6, () => console.log('third'));
  process.nextTick(() => console.log('tick after the third'));
});
Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
