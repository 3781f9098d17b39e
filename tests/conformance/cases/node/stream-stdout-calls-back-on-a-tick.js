// The standard output is written at once, calls back on a tick, and is not ended by a pipe.
// @hosts node
// @order fixed
const { Readable } = require('node:stream');
process.nextTick(() => console.log('tick'));
process.stdout.write('one\n', () => console.log('callback'));
process.stdout.write('74776f0a', 'hex');
require('node:fs').writeSync(1, 'three\n');
Promise.resolve().then(() => console.log('reaction'));
const source = Readable.from(['piped\n']).on('close', () => console.log('writable', process.stdout.writable));
source.pipe(process.stdout);
