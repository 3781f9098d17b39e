// Modes, positions, buffers and the functions that a stream is given are checked before any call.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
fs.writeFileSync('f', 'hello');
fs.mkdirSync('d/e', { recursive: true });
fs.symlinkSync('d', 'outer');
fs.symlinkSync('d/e', 'inner');
const fd = fs.openSync('f', 'r+');
const foreign = require('node:vm').runInNewContext('[new Uint8Array([102]), new Date(5000)]');
const calls = [
  () => fs.accessSync('f', '1'),
  () => fs.copyFileSync('f', 'g', 8),
  () => fs.readSync(fd),
  () => fs.readSync(fd, Buffer.alloc(1), 1),
  () => fs.readSync(fd, Buffer.alloc(1), 0, 1, 2n ** 63n - 1n),
  () => fs.writeSync(fd, Buffer.alloc(2), 0, 1.5),
  () => fs.writeSync(fd, 'abc', 0, 'hex'),
  () => fs.readFileSync('f', { buffer: Buffer.alloc(2) }),
  () => fs.readFileSync('f', { buffer: Buffer.alloc(9) }),
  () => fs.promises.readFile(fd + 0.5),
  () => fs.promises.stat('f', 1),
  () => fs.promises.cp('inner', 'outer'),
  () => fs.promises.watch('d', { overflow: 'x' }).next(),
  () => fs.createReadStream('f', { fs: { open() {}, close() {} } }),
  () => fs.opendirSync('d', { bufferSize: null }),
  () => (fs.utimesSync(foreign[0], foreign[1], foreign[1]), fs.statSync('f').mtimeMs),
];
(async () => {
  for (const call of calls) {
    try {
      console.log(await call());
    } catch (error) {
      console.log(error.name, error.code);
    }
  }
})();
