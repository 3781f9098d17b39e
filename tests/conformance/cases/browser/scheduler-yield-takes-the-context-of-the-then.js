// A reaction has the priority and signal of the task that called then(), not of the one that settled it.
// @hosts browser
// @order fixed
const { promise, resolve } = Promise.withResolvers();
const controller = new TaskController({ priority: 'background' });
const resume = (name) => () => scheduler.yield().then(() => console.log(name), (error) => console.log(name, error.name));
const doomed = new AbortController();
promise.then(resume('script'));
scheduler.postTask(() => void promise.then(resume('raised')), { signal: controller.signal });
scheduler.postTask(() => void promise.then(resume('background')), { priority: 'background' });
scheduler.postTask(() => void promise.then(resume('aborted')), { signal: doomed.signal });
requestIdleCallback(() => {
  promise.then(resume('idle'));
  scheduler.postTask(() => {
    controller.setPriority('user-blocking');
    doomed.abort();
    scheduler.postTask(() => console.log('user-visible task'));
    resolve();
  }, { priority: 'user-blocking' });
});
