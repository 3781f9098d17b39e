// A worker has its own argv, environment, exit code and standard streams, and may start workers itself.
// @hosts node
// @order fixed
const { Worker, setEnvironmentData } = require('node:worker_threads');
setEnvironmentData('colour', 'green');
const script = `
  const { Worker, workerData, getEnvironmentData, isMainThread, threadId } = require('node:worker_threads');
  console.log(process.argv.slice(1).join(), process.env.ONLY, process.env.PATH, getEnvironmentData('colour'), isMainThread, threadId > 0);
  process.env.CHANGED = 'yes';
  try { process.chdir('/'); } catch (error) { console.log(error.code); }
  process.stdin.on('data', (bytes) => console.log('stdin', String(bytes), workerData.length)).on('end', () => {
    new Worker('console.log("nested")', { eval: true }).on('exit', () => { console.log('last'); console.log('words'); process.exit(5); });
  });`;
const bytes = new Uint8Array(3);
const worker = new Worker(script, { eval: true, argv: [1, 'b'], env: { ONLY: 2 }, stdin: true, stdout: true, workerData: bytes, transferList: [bytes.buffer] });
worker.stdin.end('typed');
let output = '';
const ended = new Promise((resolve) => worker.stdout.on('data', (text) => { output += text; }).on('end', resolve));
worker.on('exit', (code) => ended.then(() => console.log(output + code, bytes.length, worker.threadId, process.env.CHANGED)));
