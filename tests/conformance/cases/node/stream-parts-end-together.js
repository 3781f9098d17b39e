// Streams that are made of others, or over web streams, end and fail in Node's order.
// @hosts node
// @order fixed
const { Readable, Writable, Duplex, PassThrough, Transform, compose } = require('stream');
let steps, jobs;
const note = (text) => void steps.push(`${text}@${jobs}`);
const watch = (name, stream) => {
  for (const event of ['end', 'finish', 'close', 'error']) stream.on(event, (error) => note(`${name}.${event}${error ? ` ${error.code ?? error}` : ''}`));
  return stream;
};
const settle = (promise) => promise.then((r) => note(`ok ${JSON.stringify(r)}`), (error) => note(`no ${error.code ?? error}`));
const sink = (more) => new WritableStream({ write: (c) => note(`write ${c}`), close: () => note('close'), abort: (r) => note(`abort ${r}`), ...more });
const gone = (stream, error) => stream.on('error', () => {}).destroy(error);
const programs = [
  () => watch('r', Readable.fromWeb(ReadableStream.from(['a', 'b']))).on('data', note),
  () => watch('r', Readable.fromWeb(new ReadableStream({ pull: (c) => c.error('bad') }))).resume(),
  () => watch('r', Readable.fromWeb(new ReadableStream({ cancel: note }))).destroy('stop'),
  () => { const w = watch('w', Writable.fromWeb(sink())); w.write('a', () => note('a')); w.write('b'); w.end('c'); },
  () => watch('w', Writable.fromWeb(sink({ write() { throw 'bad'; } }))).write('a', note),
  () => watch('w', Writable.fromWeb(sink())).destroy('stop'),
  () => watch('d', Duplex.fromWeb(new TransformStream())).end('a').on('data', note),
  () => watch('d', Duplex.fromWeb({ readable: new ReadableStream({ cancel: note }), writable: sink() })).destroy('stop'),
  () => settle(Readable.toWeb(watch('r', Readable.from(['a', 'b']))).pipeTo(sink())),
  () => settle(Readable.toWeb(watch('r', new PassThrough())).cancel()),
  () => settle(Readable.toWeb(gone(new PassThrough(), 'bad')).getReader().read()),
  () => settle(Readable.toWeb(new PassThrough().end('ab'), { type: 'bytes' }).getReader({ mode: 'byob' }).read(new Uint8Array(4))),
  () => settle(ReadableStream.from(['a', 'b']).pipeTo(Writable.toWeb(watch('w', new Writable({ highWaterMark: 1, write: (c, _, done) => { note(c); queueMicrotask(done); } }))))),
  () => settle(Writable.toWeb(gone(new PassThrough())).getWriter().closed),
  () => settle(Writable.toWeb(watch('w', new PassThrough())).abort()),
  () => settle(ReadableStream.from(['a']).pipeThrough(Duplex.toWeb(watch('d', new PassThrough()))).pipeTo(sink())),
  () => watch('c', compose(watch('a', new PassThrough()), watch('b', new PassThrough()))).end('x').on('data', note),
  () => watch('c', compose(watch('a', new PassThrough()), watch('b', new PassThrough()))).destroy(),
  () => watch('d', Duplex.from(async function* (input) { try { yield* input; } finally { note('finally'); } })).resume().destroy('stop'),
  () => watch('d', Duplex.from(async () => {})),
  () => watch('d', Duplex.from({ readable: gone(new PassThrough()) && new Readable({ read() { this.destroy('bad'); } }), writable: watch('w', new PassThrough()) })).resume(),
  () => watch('r', Readable.from([1], { destroy: (error, done) => { note('own'); done(error); } })).resume(),
  () => { const r = watch('r', new PassThrough()); r.push('a'); note(Array.isArray(r.readableBuffer)); note(r.push(1)); },
  () => settle(watch('r', new Readable())[Symbol.asyncDispose]()),
  () => settle(watch('w', new Writable())[Symbol.asyncDispose]()),
  () => new Readable({ defaultEncoding: 'x' }),
  () => new Writable({ defaultEncoding: 'x' }),
  () => new Transform({ decodeStrings: false }).write('a', 'buffer'),
  () => note(new Transform({ highWaterMark: 0 }).writableHighWaterMark),
  () => new Readable().map(1),
  () => settle(new ReadableStream({ pull: null, cancel: null }).cancel()),
  () => settle(require('stream/consumers').buffer([new Blob(['a'])])),
];
(async () => {
  for (const [index, program] of programs.entries()) {
    [steps, jobs] = [[], 0];
    (async () => { while (jobs < 99) { await 0; jobs++; } })();
    try { program(); } catch (error) { note(error.message); }
    await new Promise(setImmediate);
    console.log(index, steps.join(', '));
  }
})();
