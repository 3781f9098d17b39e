// A worker's performance.now() goes on from its parent's, so their times can be compared.
// @hosts node
// @order fixed
const { Worker, isMainThread, workerData } = require('worker_threads');

if (isMainThread) {
  setTimeout(() => new Worker(__filename, { workerData: performance.now() }), 150);
} else {
  console.log(performance.now() >= workerData, process.uptime() * 1000 >= workerData);
}
