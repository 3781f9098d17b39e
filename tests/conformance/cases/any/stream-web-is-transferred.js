// A transferred stream is locked, and its chunks, its end and its errors reach the new one. The
// ports that carry it are not among the event's.
// @hosts node browser
// @order fixed
const transferred = (stream) => structuredClone(stream, { transfer: [stream] });
const attempt = (call) => {
  try {
    call();
  } catch (error) {
    console.log(error.name);
  }
};

async function readAll(stream) {
  const chunks = [];
  const reader = stream.getReader();
  try {
    for (let step; !(step = await reader.read()).done; ) chunks.push(step.value);
  } catch (error) {
    chunks.push(error.name);
  }
  console.log(JSON.stringify(chunks));
}

const streamOf = (...chunks) =>
  new ReadableStream({
    pull: (controller) => (chunks.length ? controller.enqueue(chunks.shift()) : controller.close()),
  });

(async () => {
  const source = streamOf('a', { b: 1 });
  attempt(() => structuredClone(source));
  attempt(() => structuredClone(source, { transfer: [source, source] }));
  attempt(() => structuredClone([source, () => {}], { transfer: [source] }));
  console.log(source.locked);
  const copy = transferred(source);
  console.log(source.locked, copy.locked);
  attempt(() => transferred(source));
  await readAll(copy);
  await readAll(transferred(new ReadableStream({ pull: (c) => c.error(new RangeError()) })));

  console.log(
    await new Promise((cancel) => transferred(new ReadableStream({ cancel })).cancel('enough')),
  );
  await new Promise((close) => {
    const sink = new WritableStream({ write: (chunk) => console.log('written', chunk), close });
    streamOf(1, 2).pipeTo(transferred(sink));
  });
  const doubler = new TransformStream({ transform: (n, controller) => controller.enqueue(n * 2) });
  await readAll(streamOf(1, 2).pipeThrough(transferred(doubler)));

  const { port1, port2 } = new MessageChannel();
  const sent = streamOf('sent');
  port1.postMessage([sent, sent], [sent, new MessageChannel().port1]);
  const { data, ports } = await new Promise((resolve) => (port2.onmessage = resolve));
  console.log(ports.length, data[0] === data[1]);
  await readAll(data[0]);
  port1.close();
})();
