// A recursive watcher says 'rename' when a name comes or goes, and nothing of a folder's own events.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');

const root = fs.mkdtempSync(`${tmpdir()}/gyre-`);
fs.mkdirSync(`${root}/old`);
fs.writeFileSync(`${root}/old/file`, '');
const changes = [
  () => fs.mkdirSync(`${root}/new/inner`, { recursive: true }),
  () => {
    fs.appendFileSync(`${root}/old/file`, 'more');
    fs.rmdirSync(`${root}/new/inner`);
    fs.chmodSync(`${root}/old`, 0o700);
  },
  () => fs.renameSync(`${root}/old`, `${root}/moved`),
];

let marks = 0;
function next() {
  const change = changes.shift();
  if (!change) {
    watcher.close();
    return fs.rmSync(root, { recursive: true });
  }
  change();
  fs.mkdirSync(`${root}/mark${++marks}`);
}

const watcher = fs.watch(root, { recursive: true }, (type, path) => {
  console.log(type, path);
  if (path === `mark${marks}`) next();
});
next();
