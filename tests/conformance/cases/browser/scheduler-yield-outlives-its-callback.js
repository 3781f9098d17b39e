// A task's priority reaches its microtasks and continuations, though its callback has returned.
// @hosts browser
// @order fixed
scheduler.postTask(() => {
  queueMicrotask(async () => {
    for (const round of [1, 2]) {
      setTimeout(() => console.log('timer', round));
      await scheduler.yield();
      console.log('continuation', round);
    }
  });
}, { priority: 'background' });
