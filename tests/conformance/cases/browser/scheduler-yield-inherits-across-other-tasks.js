// yield() keeps its task's priority over an await of any kind, but not inside a plain callback.
// @hosts browser
// @order timed
const probe = async (name) => {
  const other = scheduler.postTask(() => console.log(name + ': ordinary task'));
  await scheduler.yield();
  console.log(name + ': continuation');
  await other;
};
const inBackground = (task) => scheduler.postTask(task, { priority: 'background' });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const waits = {
  'zero timer': () => sleep(0),
  'longer timer': () => sleep(5),
  frame: () => new Promise(requestAnimationFrame),
  message: () => new Promise((resolve) => { onmessage = resolve; postMessage(0); }),
  response: () => fetch('support/data.json'),
  body: async () => (await fetch('support/data.json')).json(),
};
(async () => {
  for (const [name, wait] of Object.entries(waits)) {
    await inBackground(async () => { await wait(); await probe(name); });
  }
  await inBackground(() => new Promise((resolve) => setTimeout(() => resolve(probe('callback')))));
  await sleep(0);
  await probe('after the task');
  requestIdleCallback(async () => { await sleep(0); await probe('idle callback'); });
})();
