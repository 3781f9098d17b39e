// A worker keeps to the limits that it is given, and closes the descriptors that it has opened
// unless it is told not to.
// @hosts node
// @order fixed
const { once } = require('events');
const fs = require('fs');
const { Worker } = require('worker_threads');

async function run(code, options) {
  const start = 'const { parentPort, workerData } = require("worker_threads"), fs = require("fs");';
  const worker = new Worker(start + code, { eval: true, stderr: true, ...options });
  const news = [];
  worker.on('message', (value) => news.push(value)).on('error', (error) => news.push(error.code ?? error.message));
  await new Promise((done) => worker.on('exit', done));
  return news[0];
}

(async () => {
  const dive = 'let n = 0; try { (function f() { n++; f(); })(); } catch {} parentPort.postMessage(n);';
  const shallow = await run(dive, { resourceLimits: { stackSizeMb: 0.5 } });
  console.log((await run(dive, { resourceLimits: { stackSizeMb: 2 } })) > 3 * shallow);

  const open = 'parentPort.postMessage(fs.openSync(workerData))';
  const fd = await run(open, { workerData: __filename, trackUnmanagedFds: false });
  console.log(fs.fstatSync(fd).isFile());
  const close = 'process.on("warning", (w) => parentPort.postMessage(w.message)); fs.closeSync(workerData)';
  console.log((await run(close, { workerData: fd })).replace(fd, 'N'));

  console.log(await run('export {}', { execArgv: ['--input-type=commonjs'] }));
  console.log(await run('', { execArgv: ['--input-type=module'] }));

  const worker = new Worker('require("worker_threads").parentPort.on("message", () => {})', { eval: true });
  const { eventLoopUtilization } = worker.performance;
  console.log(eventLoopUtilization());
  await once(worker, 'online');
  await worker.cpuUsage();
  console.log(eventLoopUtilization().active >= 0);
  await worker.terminate();
  console.log(eventLoopUtilization());
})();
