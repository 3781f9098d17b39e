// After 100 ms without a frame, one that is due goes before the tasks that were queued earlier.
// @hosts browser
// @order timed
addEventListener('load', () => setTimeout(() => {
  setTimeout(() => console.log('timer'));
  requestAnimationFrame(() => console.log('frame'));
  for (const until = performance.now() + 40; performance.now() < until;);
}, 250));
