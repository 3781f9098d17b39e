// Text encodings: bytes survive those that lose nothing, lengths agree, and so do pieces and whole.
import assert from 'node:assert';
import { Buffer } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';

const lossless = ['latin1', 'hex', 'base64', 'base64url'];

function checkEncoding(buffer, text, encoding) {
  const decoded = buffer.toString(encoding);
  if (lossless.includes(encoding)) assert.ok(Buffer.from(decoded, encoding).equals(buffer));

  const decoder = new StringDecoder(encoding);
  const cut = buffer.length >> 1;
  assert.equal(decoder.write(buffer.subarray(0, cut)) + decoder.end(buffer.subarray(cut)), decoded);

  const encoded = Buffer.from(text, encoding);
  const room = Buffer.alloc(cut);
  const written = room.write(text, encoding);
  assert.ok(room.subarray(0, written).equals(encoded.subarray(0, written)));
  if (encoding === 'utf8') assert.equal(Buffer.byteLength(text), encoded.length);
}

const encodings = [...lossless, 'utf8', 'utf16le', 'ascii'];

globalThis.check = (bytes, text) => {
  const buffer = Buffer.from(bytes.subarray(1));
  const pick = bytes[0] ?? 0;
  // Read as UTF-16, the bytes can be lone surrogates.
  const input = pick & 0x80 ? buffer.toString('utf16le') : text.slice(1);
  checkEncoding(buffer, input, encodings[pick % encodings.length]);
};
