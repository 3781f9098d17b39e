// A byte stream reads into a Buffer, and gives one back, with no warning about its constructor.
// @hosts node
// @order fixed
process.on('warning', ({ code }) => console.log(code));

const start = (controller) => controller.enqueue(Uint8Array.of(1, 2));
const reader = new ReadableStream({ type: 'bytes', start }).getReader({ mode: 'byob' });
reader.read(Buffer.alloc(4)).then(({ value }) => console.log(value));
