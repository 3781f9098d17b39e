// A page runs microtasks after each PerformanceObserver; Node, after the last.
// @hosts node browser
// @order fixed
for (const name of ['first', 'second']) {
  new PerformanceObserver(() => {
    console.log(name);
    queueMicrotask(() => console.log(`microtask of ${name}`));
  }).observe({ entryTypes: ['mark'] });
}
performance.mark('now');
