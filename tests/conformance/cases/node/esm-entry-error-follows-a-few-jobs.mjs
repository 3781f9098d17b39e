// An error thrown by the entry module is reported four promise jobs later, before any tick.
// @hosts node
// @order fixed
let jobs = 0;
(function count() { if (jobs++ < 20) Promise.resolve().then(count); })();
process.nextTick(() => console.log('tick'));
process.on('uncaughtException', (error, origin) => console.log(`${error.message} ${origin} at job ${jobs}`));
throw new Error('thrown');
