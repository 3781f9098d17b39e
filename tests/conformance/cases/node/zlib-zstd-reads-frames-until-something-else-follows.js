// Zstandard takes frames that follow each other, leaves other bytes alone, and names its errors.
// @hosts node
// @order fixed
const zlib = require('zlib');
const { zstdCompressSync: pack, zstdDecompressSync: unpack, constants } = zlib;
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const frame = pack('abc');
const skippable = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9];
const dictionary = Buffer.from('abcdefghijklmnopqrstuvwxyz');
const large = 'gyre '.repeat(50000);

for (const attempt of [
  () => unpack(join(frame, skippable, frame)),
  () => unpack(join(frame, 'junk')),
  () => unpack(join(frame, frame.subarray(0, 2))),
  () => unpack(join(frame, frame.subarray(0, 7))),
  () => unpack(join(frame, 'junk'), { rejectGarbageAfterEnd: true }),
  () => unpack(frame.subarray(0, -1), { finishFlush: constants.ZSTD_e_flush }),
  () => unpack(''),
  () => unpack('garbage!'),
  () => unpack(pack(large), { chunkSize: 1000 }).toString() === large,
  () => unpack(pack(dictionary, { dictionary }), { dictionary }),
  () => unpack(pack(dictionary, { dictionary })),
  () => pack('abc', { params: { [constants.ZSTD_c_checksumFlag]: true } }).length - frame.length,
  () => pack('abc', { pledgedSrcSize: 4 }),
  () => pack('abc', { pledgedSrcSize: -1 }),
  () => pack('abc', { params: { 10000: 0 } }),
  () => pack('abc', { params: { [constants.ZSTD_c_strategy]: 130 } }),
]) {
  try {
    console.log(String(attempt()));
  } catch ({ name, code, errno, message }) {
    console.log(name, code, errno, message);
  }
}

zlib.zstdCompress('abc', { pledgedSrcSize: 3 }, (error, packed) => {
  const stream = zlib.createZstdDecompress();
  let text = '';
  stream.on('data', (piece) => (text += piece)).on('end', () => console.log(error, text));
  for (const byte of join(packed, packed)) stream.write(Buffer.of(byte));
  stream.end();
});
