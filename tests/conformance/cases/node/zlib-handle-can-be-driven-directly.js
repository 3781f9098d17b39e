// Packages such as pngjs inflate through a stream's _handle, into the stream's own buffer.
// @hosts node
// @order fixed
const zlib = require('node:zlib');

const packed = zlib.deflateSync('abcdefghij'.repeat(10));
const stream = zlib.createInflate({ chunkSize: 64 });
const { _handle: handle, _outBuffer: output, _outOffset: offset, _writeState: left } = stream;
let unused = packed.length;
do {
  const from = packed.length - unused;
  handle.writeSync(stream._finishFlushFlag, packed, from, unused, output, offset, 64);
  unused = left[1];
  console.log(output.toString('utf8', 0, 64 - left[0]));
} while (left[0] === 0);
handle.close();

const busy = zlib.createDeflate();
busy.write('text', () => {
  const broken = zlib.createInflate().on('error', (error) => console.log(error.code));
  broken._handle.writeSync(0, Buffer.from('text'), 0, 4, output, 0, 64);
});
try {
  busy._handle.reset();
} catch (error) {
  console.log(error.message);
}
