// CompressionStream and DecompressionStream undo each other, and bad input is a TypeError.
// @hosts node browser
// @order fixed
async function through(stream, ...chunks) {
  const writer = stream.writable.getWriter();
  Promise.allSettled([...chunks.map((chunk) => writer.write(chunk)), writer.close()]);
  const bytes = [];
  for await (const piece of stream.readable) for (const byte of piece) bytes.push(byte);
  return Uint8Array.from(bytes);
}

(async () => {
  const text = 'gyre '.repeat(15000);
  const input = new TextEncoder().encode(text);
  for (const format of ['deflate', 'deflate-raw', 'gzip']) {
    const packed = await through(new CompressionStream(format), input.buffer, new Uint8Array());
    const unpacked = await through(new DecompressionStream(format), packed.slice(0, 9), packed.slice(9));
    console.log(format, packed.length < 1000, new TextDecoder().decode(unpacked) === text);
  }
  const member = await through(new CompressionStream('gzip'), Uint8Array.of(1));
  for (const chunks of [[member.slice(0, -1)], [member, member], [input], [], [1]]) {
    await through(new DecompressionStream('gzip'), ...chunks).then(
      () => console.log('accepted'),
      ({ name, code, message }) => console.log(name, String(code), message),
    );
  }
  console.log(String(new CompressionStream('gzip')));
  try {
    new DecompressionStream('zip');
  } catch ({ name, message }) {
    console.log(name, message);
  }
})();
