// Buffers convert malformed input, and refuse bad arguments, as Node's do.
// @hosts node
// @order fixed
const { StringDecoder } = require('node:string_decoder');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, JSON.stringify(error.message));
  }
}

const bytes = Buffer.from('fffee4b841f09f988000d8', 'hex');
for (const encoding of ['utf8', 'latin1', 'ascii', 'hex', 'base64', 'base64url', 'utf16le']) {
  const texts = ['aé中😀\ud800', 'YWJj ZA==YQ', '4a4Bz1', '-_+/'];
  console.log(encoding, ...texts.map((text) => Buffer.from(text, encoding).toString('hex')));
  console.log(JSON.stringify(bytes.toString(encoding)));
}
for (const encoding of ['utf8', 'base64']) {
  const decoder = new StringDecoder(encoding);
  console.log([...bytes].map((byte) => decoder.write(Buffer.of(byte))).join('|'), decoder.end());
}

const text = Buffer.from('abcdefabc');
console.log(text.indexOf('bc', 2), text.lastIndexOf('bc', 6), text.indexOf(''), text.slice(-2));
console.log(Buffer.alloc(4).write('a中中'), Buffer.alloc(5, 'ab'), Buffer.concat([text], 2));
console.log(bytes.readIntBE(0, 6), bytes.readUInt16LE(1), bytes.readBigInt64BE(), bytes.readFloatLE(3));
attempt(() => text.readUInt32BE(6));
attempt(() => text.writeIntBE(2 ** 47, 0, 6));
attempt(() => text.writeBigUInt64BE(-1n));
attempt(() => Buffer.from(1));
attempt(() => Buffer.from(new ArrayBuffer(4), 1, 4));
attempt(() => Buffer.alloc(3, 'zz', 'hex'));
