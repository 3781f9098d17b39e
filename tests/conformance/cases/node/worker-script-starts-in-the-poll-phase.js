// A worker's script runs in its poll phase: an immediate beats a timer, and a waiting message.
// @hosts node
// @order fixed
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
if (isMainThread) {
  new Worker(__filename).on('message', (text) => console.log(text)).postMessage('waiting message');
} else {
  const order = [];
  parentPort.once('message', () => order.push('later'));
  setTimeout(() => order.push('later'));
  for (const until = Date.now() + 3; Date.now() < until;);
  setImmediate(() => order.push('immediate'));
  Promise.resolve().then(() => order.push('reaction'));
  process.nextTick(() => order.push('tick'));
  process.on('exit', () => parentPort.postMessage(order.join()));
}
