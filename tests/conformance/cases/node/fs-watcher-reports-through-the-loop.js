// A watcher reports changes from the poll phase, holds the loop until it is closed, and emits 'close' on a tick.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const watcher = fs.watch('.', (event, name) => {
  console.log(event, name);
  watcher.close();
  setImmediate(() => console.log('immediate'));
});
watcher.on('close', () => console.log('close'));
fs.mkdirSync('made');
console.log('script');
