// yield() inherits a task's priority through jobs, and through no other kind of callback.
// @hosts browser
// @order fixed
async function probe() {
  let isPassed = false;
  const other = scheduler.postTask(() => { isPassed = true; });
  await scheduler.yield();
  const priority = isPassed ? 'background' : 'default';
  await other;
  return priority;
}
const ways = {
  queueMicrotask: (next) => queueMicrotask(next),
  then: (next) => Promise.resolve().then(next),
  finally: (next) => Promise.resolve().finally(next),
  'then of a timer': (next) => new Promise((resolve) => setTimeout(resolve)).then(next),
  'then of a fetch': (next) => fetch('data:,').then(next),
  'then of an import': (next) => import('./support/answer.mjs').then(next),
  thenable: (next) => Promise.resolve({ then: next }),
  'async generator': async (next) => { for await (const _ of (async function* () { yield; })()) next(); },
  dispatchEvent(next) {
    const target = new EventTarget();
    target.addEventListener('x', next);
    target.dispatchEvent(new Event('x'));
  },
  setTimeout: (next) => setTimeout(next),
  requestAnimationFrame: (next) => requestAnimationFrame(next),
  message(next) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = next;
    port2.postMessage(0);
  },
  postTask: (next) => scheduler.postTask(next),
  MutationObserver(next) {
    const text = new Text();
    new MutationObserver(next).observe(text, { characterData: true });
    text.data = 'changed';
  },
  'returned thenable': (next) => ({ then: next }),
};
(async () => {
  for (const [name, way] of Object.entries(ways)) {
    console.log(name, await new Promise((resolve) => {
      scheduler.postTask(() => way(() => resolve(probe())), { priority: 'background' });
    }));
  }
})();
