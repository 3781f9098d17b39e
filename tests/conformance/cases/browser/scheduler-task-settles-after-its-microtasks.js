// A task's promise is settled only after the microtasks of its callback, however many they are.
// @hosts browser
// @order fixed
const chain = (name, left = 4) => queueMicrotask(() => left > 1 ? chain(name, left - 1) : console.log('last job of', name));
scheduler.postTask(() => chain('plain')).then(() => console.log('plain settled'));
scheduler.postTask(async () => chain('async')).then(() => console.log('async settled'));
scheduler.postTask(() => { chain('thrower'); throw 1; }).catch(() => console.log('thrower settled'));
const controller = new TaskController();
scheduler.postTask(() => queueMicrotask(() => controller.abort()), { signal: controller.signal })
  .then(() => console.log('fulfilled'), (error) => console.log(error.name));
