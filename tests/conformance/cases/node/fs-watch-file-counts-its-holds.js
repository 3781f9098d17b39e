// Those that watch one file share a watcher, which keeps the loop alive until each has let go.
// @hosts node
// @order fixed
const fs = require('fs');

const watcher = fs.watchFile(__filename, () => {});
console.log(fs.watchFile(__filename, () => {}) === watcher);
watcher.unref();
setTimeout(() => {
  console.log('still alive');
  watcher.unref();
}, 20).unref();
