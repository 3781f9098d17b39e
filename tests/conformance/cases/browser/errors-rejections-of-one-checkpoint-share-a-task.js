// The rejections of one checkpoint are reported in one task, with only microtasks between them.
// @hosts browser
// @order fixed
const promises = ['first', 'second', 'third'].map((reason) => Promise.reject(reason));
onrejectionhandled = () => console.log('rejectionhandled');
onunhandledrejection = (event) => {
  event.preventDefault();
  console.log(event.reason);
  queueMicrotask(() => promises[1].catch(() => console.log('second is caught in time')));
  scheduler.postTask(() => console.log('urgent task of', event.reason), { priority: 'user-blocking' });
};
