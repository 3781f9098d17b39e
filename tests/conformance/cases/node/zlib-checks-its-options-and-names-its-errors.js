// Each option has its range, each failure its code, and pieces of output share buffers of chunkSize.
// @hosts node
// @order fixed
const zlib = require('zlib');
const member = zlib.gzipSync('abc');
const twice = Buffer.concat([member, member]);

for (const attempt of [
  () => zlib.gzipSync('', { level: Infinity }),
  () => zlib.gzipSync('', { chunkSize: 0 }),
  () => zlib.gzipSync('', { windowBits: 8 }),
  () => zlib.deflateSync('', { windowBits: 0 }),
  () => zlib.gunzipSync(member, { windowBits: 0 }),
  () => zlib.gzipSync('', { dictionary: 'text' }),
  () => zlib.gzipSync('', { rejectGarbageAfterEnd: 1 }),
  () => zlib.gunzipSync(twice),
  () => zlib.gunzipSync(twice, { rejectGarbageAfterEnd: true }),
  () => zlib.brotliDecompressSync('garbage!'),
  () => zlib.createBrotliCompress({ params: { 0: 0, '00': 0 } }),
  () => zlib.crc32(new ArrayBuffer(1)),
  () => zlib.createGzip().params('x'),
  () => zlib.createGzip().flush(9),
  () => zlib.createGzip({ level: NaN })._level,
  () => Reflect.set(zlib, 'codes', {}),
]) {
  try {
    console.log(String(attempt()));
  } catch ({ name, code, errno, message }) {
    console.log(name, code, errno, message);
  }
}

const stream = zlib.createDeflateRaw({ chunkSize: 64, level: 9 });
const sizes = [];
stream.on('data', (piece) => sizes.push(piece.length)).on('end', () => console.log(sizes.join()));
stream.params(0, zlib.constants.Z_DEFAULT_STRATEGY, () => {
  stream.write('a'.repeat(100));
  try {
    stream.reset();
  } catch ({ message }) {
    console.log(message);
  }
  stream.end();
});
