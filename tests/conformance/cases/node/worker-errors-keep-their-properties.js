// Whatever a worker throws, rejects with or fails to load reaches 'error', with its class and its code.
// @hosts node
// @order fixed
const { Worker } = require('node:worker_threads');
const run = (...args) => new Promise((resolve) => {
  const worker = new Worker(...args);
  worker.on('error', (error) => console.log(error instanceof TypeError, error?.name, error?.code, error instanceof Error || error));
  worker.on('exit', (code) => resolve(console.log('exit', code)));
});
(async () => {
  for (const script of [
    'throw Object.assign(new TypeError("bad"), { code: "E_BAD", name: "Renamed" })', 'throw 42', 'Promise.reject(new RangeError())', 'not valid (',
    'process.on("uncaughtException", () => { process.exitCode = 3; }); throw new Error()',
  ]) await run(script, { eval: true });
  await run('./support/absent.js');
  await run(new URL('data:text/javascript,await new Promise(() => {})'));
})();
