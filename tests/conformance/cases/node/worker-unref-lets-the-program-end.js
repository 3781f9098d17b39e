// Unreferenced workers end with the program, whether they are busy, blocked or idle.
// @hosts node
// @order fixed
const { Worker } = require('node:worker_threads');
let left = 3;
for (const rest of ['for (;;);', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)', 'setInterval(() => {}, 1e6)']) {
  const worker = new Worker(`require('node:worker_threads').parentPort.postMessage(0); ${rest}`, { eval: true });
  worker.once('message', () => { worker.unref(); console.log('left', --left); });
  worker.on('exit', () => console.log('never'));
}
