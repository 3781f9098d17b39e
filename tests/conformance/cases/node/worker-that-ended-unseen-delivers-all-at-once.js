// If a worker ends while its parent is busy, its messages, 'online' and 'exit' come in one callback, with no ticks between.
// @hosts node
// @order timed
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  for (const type of ['online', 'message', 'error', 'exit']) {
    worker.on(type, (value) => {
      console.log(type, value?.message ?? value);
      process.nextTick(() => console.log('tick after', type));
    });
  }
  setImmediate(() => console.log('immediate'));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
} else {
  parentPort.postMessage('first');
  parentPort.postMessage('second');
  console.log('output');
  throw new Error('last');
}
