// A Timeout is an active resource until its callback clears it or returns; an Immediate, only until its callback begins.
// @hosts node
// @order fixed
const show = (when) => console.log(`${when}: ${process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate/.test(name))}`);
const timeout = setTimeout(() => {
  show('in a timeout');
  timeout.unref();
  show('unreferenced');
  timeout.ref().refresh();
  show('refreshed');
  clearTimeout(timeout);
  show('cleared');
  const interval = setInterval(() => {
    show('in an interval');
    clearInterval(interval);
    show('cleared');
    const immediate = setImmediate(() => {
      show('in an immediate');
      console.log(typeof immediate._onImmediate, immediate._destroyed);
      setTimeout(() => {
        console.log(!immediate._onImmediate, immediate._destroyed);
        process.nextTick(show, 'after a timeout');
      }, 1);
    });
    const cleared = setImmediate(() => {});
    clearImmediate(cleared);
    console.log(!cleared._onImmediate, cleared._destroyed);
  }, 1);
}, 1);
