// A short setTimeout is exact. Other delays have leeway, and lose to it even if they were set first.
// @hosts browser
// @order timed
addEventListener('load', () => setTimeout(() => {
  AbortSignal.timeout(10).onabort = () => console.log('signal');
  scheduler.postTask(() => console.log('task'), { delay: 10 });
  setTimeout(() => console.log('timer'), 10);
}, 100));
