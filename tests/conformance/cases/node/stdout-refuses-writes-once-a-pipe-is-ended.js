// A standard output that is a pipe fails each write that follows end(), and console.log is silent.
// @hosts node
// @order fixed
const { spawnSync } = require('node:child_process');

const program = `
  const { Readable, pipeline } = require('node:stream');
  process.stdout.on('error', () => {});
  pipeline(Readable.from('piped'), process.stdout, () => setImmediate(() => {
    console.log('lost');
    setImmediate(() => process.stdout.write('lost', (error) => console.error(error.code)));
  }));`;
const { stdout, stderr, status } = spawnSync(process.execPath, ['-e', program], { encoding: 'utf8' });
console.log({ stdout, stderr, status });
