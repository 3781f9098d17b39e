// Chunks, the end and errors cross between Node's streams and the web's.
// @hosts node
// @order fixed
const { Duplex, PassThrough, Readable, Writable } = require('node:stream');
const { text } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
(async () => {
  console.log(await text(Readable.fromWeb(Readable.toWeb(Readable.from(['a', 'b'], { objectMode: false })))));
  const sink = new Writable({ write: (chunk, encoding, done) => done(console.log(`written ${chunk}`)) });
  await pipeline(Readable.from(['c', 'd']), Duplex.fromWeb(new TransformStream()), Writable.fromWeb(Writable.toWeb(sink)));
  console.log(sink.writableFinished);
  const failing = new PassThrough();
  const reading = Readable.toWeb(failing).getReader().read();
  failing.destroy(new Error('broken'));
  await reading.catch((error) => console.log(error.message));
})();
