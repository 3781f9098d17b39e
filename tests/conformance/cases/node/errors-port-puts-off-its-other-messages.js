// After an error in a message's listener or ticks, the port's other messages wait for the next turn.
// @hosts node
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => {
  console.log('message ' + n);
  if (n === 2) return port1.close();
  setImmediate(() => console.log('immediate'));
  throw new Error('in the listener');
});
port2.postMessage(1);
port2.postMessage(2);
