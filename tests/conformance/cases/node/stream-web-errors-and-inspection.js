// Web streams have Node's error codes, are shown as Node shows them, and work with `stream`.
// @hosts node
// @order fixed
const stream = require('stream');
const web = require('stream/web');
const bytes = (source) => new ReadableStream({ type: 'bytes', ...source });
const locked = (s) => (s.getReader?.() ?? s.getWriter(), s);
const released = (holder) => (holder.releaseLock(), holder);
const controllerOf = (Class, options) => { let got; new Class({ ...options, start: (c) => { got = c; } }); return got; };
const closed = (controller) => (controller.close(), controller);
const respond = (answer) => new Promise((resolve, reject) => {
  bytes({ pull(c) { try { resolve(answer(c.byobRequest)); } catch (error) { reject(error); } } }).getReader({ mode: 'byob' }).read(new Uint8Array(4));
});
const states = [
  () => locked(new ReadableStream()).getReader(), () => locked(new ReadableStream()).cancel(), () => locked(new ReadableStream()).tee(),
  () => locked(new ReadableStream()).pipeTo(new WritableStream()), () => new ReadableStream().pipeTo(locked(new WritableStream())),
  () => locked(new WritableStream()).close(), () => released(new ReadableStream().getReader()).read(),
  () => released(new ReadableStream().getReader()).closed, () => released(new WritableStream().getWriter()).write(),
  () => released(new WritableStream().getWriter()).ready, () => closed(controllerOf(ReadableStream)).enqueue(),
  () => closed(controllerOf(ReadableStream, { type: 'bytes' })).close(), () => controllerOf(ReadableStream, { type: 'bytes' }).enqueue(new Uint8Array(0)),
  () => bytes().getReader({ mode: 'byob' }).read(new Uint8Array(0)), () => respond((r) => { r.respond(1); r.respond(1); }),
  () => respond((r) => { r.view.buffer.transfer(); r.respond(1); }), () => respond((r) => r.respondWithNewView(new Uint8Array(0))),
  () => ReadableStream.prototype.getReader.call({}), () => WritableStreamDefaultWriter.prototype.write.call({}),
  () => new ReadableStreamDefaultController(), () => ReadableStream.from({}), () => ReadableStream.from({ [Symbol.iterator]: () => 1 }),
];
const badArguments = [
  () => new ReadableStream(1), () => new ReadableStream(null), () => new ReadableStream({}, 1), () => new ReadableStream({ type: 'x' }), () => new ReadableStream({ pull: 1 }),
  () => new ReadableStream({}, { size: 1 }), () => new ReadableStream({}, { highWaterMark: -1 }), () => bytes({ autoAllocateChunkSize: 0 }),
  () => new WritableStream({ type: 1 }), () => new TransformStream({ readableType: 1 }), () => new TransformStream(1),
  () => new ReadableStream().getReader({ mode: 'x' }), () => new ReadableStream().getReader({ mode: 'byob' }), () => new ReadableStream().getReader(1),
  () => new ReadableStream().pipeThrough({}), () => new ReadableStream().pipeTo(1), () => new ReadableStream().pipeTo(new WritableStream(), { signal: 1 }),
  () => new ReadableStreamDefaultReader(), () => new CountQueuingStrategy({}), () => new CountQueuingStrategy(),
  () => bytes().getReader({ mode: 'byob' }).read(1), () => bytes().getReader({ mode: 'byob' }).read(new Uint8Array(1), { min: 2 }),
  () => bytes().getReader({ mode: 'byob' }).read(new Uint8Array(new SharedArrayBuffer(1))), () => respond((r) => r.respond(9)), () => respond((r) => r.respond(0)),
  () => respond((r) => r.respondWithNewView(new Uint8Array(9))), () => new TextDecoderStream('nonsense'), () => new TextDecoderStream('utf-8', 1), () => new CompressionStream('x'),
  () => stream.Readable.fromWeb({}), () => stream.Readable.toWeb({}), () => stream.Writable.toWeb({}), () => stream.Duplex.fromWeb({}), () => stream.Duplex.toWeb({}),
  () => stream.Readable.fromWeb(new ReadableStream(), { encoding: 'x' }), () => stream.Writable.fromWeb(new WritableStream(), { objectMode: 1 }),
  () => stream.Readable.toWeb(new stream.Readable(), { type: 'x' }),
];
(async () => {
  for (const call of states) await (async () => call())().catch((e) => console.log(e.name, e.code, e.message));
  for (const [index, call] of badArguments.entries()) await (async () => call())().catch((e) => console.log(index, e.name, e.code));
  console.log(Object.keys(web).sort().join());
  for (const value of [
    bytes(), new ReadableStream().getReader(), bytes().getReader({ mode: 'byob' }), new WritableStream().getWriter(), new TransformStream(),
    controllerOf(ReadableStream), controllerOf(WritableStream), new CountQueuingStrategy({ highWaterMark: 1 }), new TextEncoderStream(),
    new TextDecoderStream(), new CompressionStream('gzip'),
  ]) console.log(value);
  const chunk = {};
  for (const branch of web.ReadableStreamTee(ReadableStream.from([chunk]), true)) console.log((await branch.getReader().read()).value === chunk);

  const source = ReadableStream.from(['a']);
  const state = () => console.log(stream.isReadable(source), stream.isDisturbed(source), stream.isErrored(source));
  state();
  stream.finished(source, state);
  await stream.promises.pipeline(source, new TransformStream(), new WritableStream({ write: (chunk) => console.log(chunk) }));
  await stream.promises.finished(stream.addAbortSignal(AbortSignal.abort(), new WritableStream())).catch((error) => console.log(error.name));
  console.log(await stream.compose(stream.Readable.from(['b']), new TransformStream()).toArray());
})();
