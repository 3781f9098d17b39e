// A handled error leaves jobs waiting. If it comes in the first poll, Node's own start-up callbacks drain them there.
// @hosts node
// @order racy
process.on('uncaughtException', () => console.log('handled'));
require('fs').stat('.', () => {
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('job'));
  process.nextTick(() => { throw new Error('tick'); });
});
for (const end = Date.now() + 1; Date.now() < end; );
