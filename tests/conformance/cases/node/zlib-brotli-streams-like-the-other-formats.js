// Brotli has the same functions, streams, flushes and failures as gzip.
// @hosts node
// @order fixed
const zlib = require('node:zlib');

const text = 'gyre '.repeat(20000);
const packed = zlib.brotliCompressSync(text, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 3 } });
console.log(packed.length < 200, String(zlib.brotliDecompressSync(packed)) === text);
for (const attempt of [
  () => zlib.brotliDecompressSync(packed.subarray(0, -3)),
  () => zlib.brotliCompressSync('', { params: { 99: 1 } }),
  () => zlib.createBrotliCompress({ flush: 4 }),
]) {
  try { attempt(); } catch (error) { console.log(error.code); }
}
zlib.brotliDecompress('this is not Brotli', (error) => {
  console.log(error.message);
  const encoder = zlib.createBrotliCompress();
  const decoder = encoder.pipe(zlib.createBrotliDecompress());
  decoder.on('data', (chunk) => console.log(String(chunk))).on('close', () => console.log('close'));
  decoder.once('data', () => encoder.end('ended'));
  encoder.write('flushed');
  encoder.flush();
});
