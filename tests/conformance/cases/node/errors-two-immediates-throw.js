// A round of immediates ends with its ticks though an early one threw. If the last throws too, even Node 10 goes on at once.
// @hosts node node10
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setImmediate(() => { throw new Error('first'); });
setImmediate(() => {
  process.nextTick(() => console.log('tick of the first round'));
  setImmediate(() => { throw new Error('second'); });
  setImmediate(() => {
    setImmediate(() => { throw new Error('third'); });
    setImmediate(() => {
      setTimeout(() => console.log('timer'), 1);
      for (const until = Date.now() + 5; Date.now() < until; );
      setImmediate(() => console.log('last round'));
      throw new Error('fourth');
    });
  });
});
