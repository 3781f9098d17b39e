// A read gives `done` before `value`, a stream lists no fields, and odd calls get a TypeError.
// @hosts node browser
// @order fixed
(async () => {
  const reader = new ReadableStream({ start(c) { c.enqueue(1); c.close(); } }).getReader();
  console.log(JSON.stringify(await reader.read()));
  console.log(await new ReadableStream().pipeTo().catch((error) => error.name));
  console.log(JSON.stringify([new ReadableStream(), new WritableStream(), new TransformStream()]));
  const decoder = new TextDecoderStream('utf-8', { fatal: true });
  console.log(decoder.fatal, decoder.ignoreBOM);
  decoder.readable.getReader().read().catch(() => {});
  console.log(await decoder.writable.getWriter().write(undefined).catch((error) => error.name));
})();
