// zlib's callbacks come from the poll phase; its formats round-trip, and bad data is an error.
// @hosts node
// @order fixed
const zlib = require('node:zlib');
const { Readable } = require('node:stream');
const text = 'gyre '.repeat(20000);
const packed = zlib.gzipSync(text);
const dictionary = Buffer.from('gyre');
console.log(zlib.unzipSync(Buffer.concat([packed, packed, Buffer.alloc(3)])).length, zlib.crc32('gyre'));
console.log(zlib.inflateRawSync(zlib.deflateRawSync(text, { dictionary }), { dictionary }).length);
for (const attempt of [
  () => zlib.gunzipSync('nonsense'), () => zlib.gunzipSync(packed.subarray(0, 30)), () => zlib.gunzipSync(packed, { maxOutputLength: 10 }),
  () => zlib.inflateSync(zlib.deflateSync(text, { dictionary })), () => zlib.gzipSync('', { level: 10 }),
]) {
  try { attempt(); } catch (error) { console.log(error.code, error.errno, error.message); }
}
zlib.gunzip(packed, async (error, data) => {
  console.log('gunzip', error, `${data}` === text);
  const deflate = zlib.createDeflate();
  const inflate = Readable.from([text, text]).pipe(deflate).pipe(zlib.createInflate({ highWaterMark: 1 }));
  console.log(Buffer.concat(await inflate.toArray()).length, deflate.bytesWritten);
  const flushed = zlib.createGzip();
  flushed.pipe(zlib.createGunzip()).on('data', (piece) => console.log(`${piece}`));
  flushed.write('so far');
  flushed.flush();
});
process.nextTick(() => console.log('tick'));
