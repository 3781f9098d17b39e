// Old ways to make a stream get a warning, and readline names only the keys that it knows.
// @hosts node
// @order fixed
const { emitKeypressEvents } = require('node:readline');
const { Duplex, PassThrough, Readable } = require('node:stream');
const zlib = require('node:zlib');

process.removeAllListeners('warning').on('warning', ({ code, message }) => console.log(code, message));

console.log(zlib.Gzip() instanceof zlib.Gzip, zlib.Gzip() instanceof zlib.Gzip);
Duplex.toWeb(new PassThrough(), { type: 'bytes' });
Readable.fromWeb(new ReadableStream(), { decodeStrings: 'not for a readable' });
for (const make of [() => zlib.ZstdCompress(), () => zlib.createBrotliCompress({ params: { 1.5: 1 } })]) {
  try {
    make();
  } catch ({ name, code }) {
    console.log(name, code);
  }
}

const keys = new PassThrough();
emitKeypressEvents(keys);
keys.on('keypress', (_, { code, name, ctrl, shift }) => console.log(code, name, ctrl, shift));
keys.emit('data', '\x1b[Z\x1bOZ\x1b[3^\x1b[15^\x1b[$\x1b[[H\x1b[15A');

const results = [{ value: Promise.resolve(1) }, { done: true }];
const promises = { [Symbol.asyncIterator]: () => ({ next: async () => results.shift() }) };
Readable.from(promises).on('data', (chunk) => console.log('is a promise:', chunk instanceof Promise));
