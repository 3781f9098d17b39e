// Reads and writes keep the descriptor's position unless given one; an empty read only takes a tick.
// @hosts node
// @order fixed
const fs = require('node:fs');
const folder = fs.mkdtempSync(require('node:os').tmpdir() + '/gyre-');
process.chdir(folder);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const fd = fs.openSync('f', 'w+', 0o600);
console.log(fs.writeSync(fd, 'abcdef'), fs.writeSync(fd, Buffer.from('xYZx'), 1, 2, 1), fs.writevSync(fd, [Buffer.from('g'), new Uint16Array([0x6968])]));
const parts = [Buffer.alloc(4), Buffer.alloc(8, '.')];
console.log(fs.readvSync(fd, parts, 0), parts.join('|'), fs.readSync(fd, parts[0], { offset: 2, position: 7n }), `${parts[0]}`);
fs.futimesSync(fd, 1.5, new Date(86400_000));
const stats = fs.fstatSync(fd);
console.log(stats.size, stats.mode.toString(8), stats.isFile(), stats.atimeMs, stats.mtime, stats instanceof fs.Stats, fs.fstatSync(fd, { bigint: true }).mtimeNs);
fs.read(fd, Buffer.alloc(3), 0, 3, 6, (...results) => {
  console.log(results);
  fs.write(fd, 'é', 0, 'latin1', (...results) => {
    console.log(results);
    fs.close(fd, (...results) => console.log(results));
  });
});
fs.read(fd, Buffer.alloc(1), 0, 0, 0, (error, count) => console.log('empty read', count));
process.nextTick(() => console.log('tick'));
