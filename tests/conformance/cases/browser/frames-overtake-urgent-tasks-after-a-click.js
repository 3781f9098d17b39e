// Until Chromium has drawn its answer to a click, a frame that is due goes before every task.
// @hosts browser
// @order racy
// @click button
document.body.appendChild(document.createElement('button')).onclick = async () => {
  await scheduler.yield();
  requestAnimationFrame(() => console.log('frame'));
  scheduler.postTask(() => {
    for (const until = performance.now() + 25; performance.now() < until;);
  }, { priority: 'user-blocking' });
  scheduler.postTask(() => console.log('task'), { priority: 'user-blocking' });
};
