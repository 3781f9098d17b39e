// A parent that waits on shared memory finds the worker's message at once; waitAsync settles from a task.
// @hosts node
// @order fixed
const { Worker, isMainThread, workerData, receiveMessageOnPort } = require('node:worker_threads');
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const { port1, port2 } = new MessageChannel();
  console.log(Atomics.wait(cells, 0, 1), Atomics.wait(cells, 0, 0, 2), Atomics.waitAsync(cells, 0, 0, 0).value, Atomics.notify(cells, 0));
  const notified = Atomics.waitAsync(cells, 1, 0).value;
  const worker = new Worker(__filename, { workerData: { cells, port: port2 }, transferList: [port2] });
  Atomics.wait(cells, 0, 0);
  console.log(receiveMessageOnPort(port1).message);
  notified.then(async (outcome) => {
    console.log(outcome, await Atomics.waitAsync(cells, 1, 0, 5).value);
    console.log('terminated', await worker.terminate());
  });
  queueMicrotask(() => console.log('microtask'));
} else {
  const { cells, port } = workerData;
  port.postMessage(`woke ${Atomics.notify(cells, 1)}`);
  Atomics.store(cells, 0, 1);
  Atomics.notify(cells, 0);
  try { Atomics.wait(cells, 1, 0); } finally { console.log('never'); }
}
