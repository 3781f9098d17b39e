// After a handled error Node 10 reads the clock again, so a timer that has since fallen due in the same list runs at once.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('same list'), 1);
  for (const until = Date.now() + 5; Date.now() < until; );
  throw new Error('in a timer');
}, 1);
