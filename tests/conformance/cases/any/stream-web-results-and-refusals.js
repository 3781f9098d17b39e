// A read gives `done` before `value`, and odd calls are answered with a TypeError or not at all.
// @hosts node browser
// @order fixed
(async () => {
  const reader = new ReadableStream({ start(c) { c.enqueue(1); c.close(); } }).getReader();
  console.log(JSON.stringify(await reader.read()));
  console.log(await new ReadableStream().pipeTo().catch((error) => error.name));
  const decoder = new TextDecoderStream('utf-8', { fatal: true });
  console.log(decoder.fatal, decoder.ignoreBOM);
  decoder.readable.getReader().read().catch(() => {});
  console.log(await decoder.writable.getWriter().write(undefined).catch((error) => error.name));
})();
