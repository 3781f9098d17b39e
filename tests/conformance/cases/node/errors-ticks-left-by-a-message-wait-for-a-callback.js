// Ticks that an error leaves behind after a message wait for the next callback. Recorded on Node 26: 24 drains as the check phase begins.
// @hosts node
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
const { port1, port2 } = new MessageChannel();
port1.once('message', () => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => { throw new Error('in a tick'); });
  process.nextTick(() => console.log('leftover tick'));
});
setTimeout(() => port2.postMessage(0), 20);
