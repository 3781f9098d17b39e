// V8 ends the compiling of a hot function with a callback, which drains what a handled error has left.
// @hosts node
// @order racy
process.on('uncaughtException', () => console.log('handled'));
setTimeout(() => {
  for (const end = Date.now() + 4; Date.now() <= end; );
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('job'));
  process.nextTick(() => { throw new Error('tick'); });
}, 20);
