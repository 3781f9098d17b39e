// Jobs that a handled error has left run late in the first poll, so a message that they post waits for the next one.
// @hosts node
// @order fixed
process.on('uncaughtException', () => console.log('handled'));
process.nextTick(() => { throw new Error('tick'); });
Promise.resolve().then(() => {
  console.log('job');
  setImmediate(() => console.log('immediate'));
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('message');
  port2.postMessage(0);
  port2.close();
});
