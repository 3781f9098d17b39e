// A bad argument throws at once with Node's code and message; the promise form rejects instead.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const never = () => console.log('never');
const attempts = [
  () => fs.readFile({}, never), () => fs.readFile('a\0b', never), () => fs.readFile('a', 'utf9', never), () => fs.stat('a'),
  () => fs.open('a', 'rw', never), () => fs.open('a', 'r', '9', never), () => fs.writeFile('a', 5, never), () => fs.close(-1, never),
  () => fs.close('1', never), () => fs.read(0, Buffer.alloc(2), 1, 2, 0, never), () => fs.writeSync(1, Buffer.alloc(2), 3),
  () => fs.utimes('a', {}, 0, never), () => fs.mkdir('a', { recursive: 1 }, never), () => fs.readdir('a', 5, never),
  () => fs.createReadStream('a', { start: 3, end: 1 }), () => fs.readFileSync(new URL('http://localhost/a')), () => fs.fstatSync(999),
];
for (const attempt of attempts) {
  try { attempt(); } catch (error) { console.log(error.name, error.code, error.message); }
}
fs.promises.stat(1).catch((error) => console.log('rejected', error.code));
Promise.resolve().then(() => console.log('reaction'));
console.log(fs.existsSync('a\0'), fs.existsSync('.'), fs.statSync('none', { throwIfNoEntry: false }));
