// After 100 ms without a frame, one that is due goes even before `user-blocking` tasks.
// @hosts browser
// @order timed
addEventListener('load', () => setTimeout(requestAnimationFrame, 50, () => {
  let left = 12;
  requestAnimationFrame(() => console.log(left > 0 ? 'among the tasks' : 'after the tasks'));
  for (let task = 0; task < left; task++) {
    scheduler.postTask(() => {
      if (left-- > 6) for (const until = performance.now() + 30; performance.now() < until;);
    }, { priority: 'user-blocking' });
  }
}));
