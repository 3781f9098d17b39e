// A watcher drops the names that `ignore` matches, and may be told not to mind a missing file.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
fs.watch('missing', { throwIfNoEntry: false }).close();
const ignore = ['*.log', /^t/, (name) => name === 'f'];
const watcher = fs.watch('.', { ignore }, (type, name) => {
  console.log(type, name);
  watcher.close();
});
for (const name of ['a.log', 'tmp', 'f', 'kept']) fs.mkdirSync(name);
