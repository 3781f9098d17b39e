// A timer with a delay waits in the runtime; it enters a
// queue when it is due, not when it is set.
setTimeout(() => console.log('set first, queued last'), 200);
setTimeout(() => console.log('set last, queued first'), 100);
console.log('both are set, and no queue holds either');

// @hosts node node10 browser
// @order timed
