// An observer gets a turn's entries together, from an immediate; waiting counts as idle time.
// @hosts node
// @order fixed
const { monitorEventLoopDelay, performance, PerformanceObserver } = require('node:perf_hooks');

console.log(performance.eventLoopUtilization());
setImmediate(() => console.log('immediate before'));
new PerformanceObserver((list) => {
  console.log(list.getEntries().map(({ name, duration }) => `${name} ${duration}`));
}).observe({ entryTypes: ['mark', 'measure'] });
performance.mark('late', { startTime: 5 });
performance.mark('early', { startTime: 1 });
performance.measure('between', 'early', 'late');

setImmediate(() => {
  console.log('immediate after');
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const poll = setInterval(() => {
    if (delay.count === 0 || performance.eventLoopUtilization().idle === 0) return;
    clearInterval(poll);
    console.log('sampled', delay.disable(), delay.max >= delay.min);
  }, 5);
});
