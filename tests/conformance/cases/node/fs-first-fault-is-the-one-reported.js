// Of two things that are wrong with a call, Node reports a certain one.
// @hosts node
// @order fixed
const fs = require('fs');
const { tmpdir } = require('os');

const folder = fs.mkdtempSync(`${tmpdir()}/gyre-`);
fs.mkdirSync(`${folder}/a/b`, { recursive: true });
fs.symlinkSync('a', `${folder}/link`);

const calls = [
  () => fs.fchmod('x'),
  () => fs.fchown('x', 'x'),
  () => fs.ftruncate('x', 1.5),
  () => fs.truncate(folder, 'x'),
  () => fs.open(folder, 'r', 'x'),
  () => fs.access(1),
  () => fs.cpSync(`${folder}/a`, `${folder}/link/c`),
  () => fs.cpSync(`${folder}/a`, `${folder}/c`),
];
for (const call of calls) {
  try {
    call();
  } catch ({ code, message }) {
    console.log(code, code.startsWith('ERR_FS') ? '' : message);
  }
}
for (const exclude of [undefined, ['a/**'], () => true]) console.log(fs.globSync('a/**', { cwd: folder, exclude }).sort());
fs.utimesSync(folder, new Date(-40691), new Date(-40691));
console.log(fs.statSync(folder, { bigint: true }).mtimeNs);
fs.rmSync(folder, { recursive: true });
