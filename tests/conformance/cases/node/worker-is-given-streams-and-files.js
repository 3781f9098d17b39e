// Web streams and file handles go to a worker. A stream that has not been used holds no thread.
// @hosts node
// @order fixed
const { open } = require('fs/promises');
const { Worker, isMainThread, workerData } = require('worker_threads');

async function parent() {
  const file = await open(__filename);
  const reading = file.stat();
  try {
    structuredClone(file, { transfer: [file] });
  } catch (error) {
    console.log(error.name, error.message);
  }
  await reading;

  const transferList = [
    file,
    ReadableStream.from(['a', 'b']),
    new WritableStream({ write: (chunk) => console.log('from the worker:', chunk) }),
    new ReadableStream(),
  ];
  new Worker(__filename, { workerData: transferList, transferList });
  console.log(file.fd);
}

async function worker([file, input, output]) {
  const writer = output.getWriter();
  await writer.write((await file.readFile('utf8')).slice(0, 14));
  await file.close();
  writer.releaseLock();
  await input.pipeTo(output);
}

if (isMainThread) parent();
else worker(workerData);
