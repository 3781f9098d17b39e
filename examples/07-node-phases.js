// Node's loop visits its phases in a fixed order: from poll,
// check comes before the timers.
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('poll: the file system has answered');
  setTimeout(() => console.log('timers: set first, but its phase comes later'), 0);
  setImmediate(() => console.log('check: the phase after poll'));
});

// @hosts node node10
// @order fixed
