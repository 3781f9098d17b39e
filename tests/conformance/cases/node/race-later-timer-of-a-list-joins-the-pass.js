// A timer that was set later than the first of its list runs in the same pass only if the loop is slow to get there.
// @hosts node
// @order racy
setTimeout(() => console.log('first timer'), 1);
for (const until = Date.now() + 2; Date.now() < until; );
setTimeout(() => console.log('later timer'), 1);
setImmediate(() => console.log('immediate'));
