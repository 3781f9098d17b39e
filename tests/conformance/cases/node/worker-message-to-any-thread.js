// postMessageToThread() reaches any thread, and tells why if it cannot.
// @hosts node
// @order fixed
const { once } = require('events');
const threads = require('worker_threads');

const { Worker, parentPort, postMessageToThread, threadId, workerData } = threads;
const start = (role) => new Worker(__filename, { workerData: role });
const outcome = (sent) =>
  sent.then(
    () => 'heard',
    (error) => error.code,
  );

async function main() {
  const parent = start('parent');
  const [grandchild] = await once(parent, 'message');
  const sibling = start('sibling');
  await once(sibling, 'message');
  console.log(await outcome(postMessageToThread(threadId, 1)));
  console.log(await outcome(postMessageToThread(99, 1)));
  console.log(await outcome(postMessageToThread(parent.threadId, 'nobody listens')));
  console.log(await outcome(postMessageToThread(grandchild, 'throw')));

  const bytes = new ArrayBuffer(3);
  const arrived = once(process, 'workerMessage');
  const route = [grandchild, threadId];
  console.log(await outcome(postMessageToThread(sibling.threadId, { route, bytes }, [bytes])));
  const [value, source] = await arrived;
  console.log(value.bytes.byteLength, bytes.byteLength, source === grandchild);

  console.log(Object.keys(await sibling.cpuUsage()));
  console.log((await sibling.getHeapStatistics()).used_heap_size > 0);
  await Promise.all([parent.terminate(), sibling.terminate()]);
  console.log(await outcome(sibling.cpuUsage()));
}

if (threads.isMainThread) {
  main();
} else if (workerData === 'parent') {
  start('grandchild').on('message', (id) => parentPort.postMessage(id));
} else {
  process.on('workerMessage', ({ route: [next, ...route], bytes }) => {
    postMessageToThread(next, { route, bytes }, [bytes]);
  });
  parentPort.on('message', () => {}).postMessage(threadId);
}
