// A worker is a thread with its own stack, queues and loop;
// its messages arrive as tasks.
const { Worker, isMainThread, parentPort } = require('worker_threads');

function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (answer) => console.log('the worker answers', answer));
  worker.on('exit', () => console.log('its loop had nothing left to do'));
  worker.postMessage(3);
  console.log('the main thread is free');
} else {
  parentPort.once('message', (n) => parentPort.postMessage(fibonacci(n)));
}

// @hosts node
// @order fixed
