// With SHARE_ENV a change is seen at once on every thread, also by one that is blocked.
// @hosts node
// @order fixed
const { SHARE_ENV, Worker, workerData } = require('worker_threads');

const { env } = process;
const { depth = 0, turn = new Int32Array(new SharedArrayBuffer(4)) } = workerData ?? {};
const pass = (value) => Atomics.store(turn, 0, value) && Atomics.notify(turn, 0);
const start = () =>
  new Worker(__filename, { env: SHARE_ENV, workerData: { depth: depth + 1, turn } });

if (depth === 0) {
  Object.assign(env, { BEFORE: 1, DOOMED: 2 });
  start().on('exit', () => console.log(env.SEEN, env.LAST));
  env.AFTER = 3;
  pass(1);
  Atomics.wait(turn, 0, 1);
  console.log(env.SEEN, 'DOOMED' in env, Object.keys(env).includes('SEEN'));
} else if (depth === 1) {
  Atomics.wait(turn, 0, 0);
  env.SEEN = `${env.BEFORE}${env.AFTER}`;
  delete env.DOOMED;
  pass(2);
  start();
} else {
  env.LAST = `${env.SEEN}!`;
}
