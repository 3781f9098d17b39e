// A callback gets the store of the code that asked for it, and an event that of its source's maker.
// @hosts node
// @order fixed
const { AsyncLocalStorage } = require('async_hooks');
const childProcess = require('child_process');
const crypto = require('crypto');
const dns = require('dns');
const fs = require('fs');
const http = require('http');
const net = require('net');
const { Worker } = require('worker_threads');
const zlib = require('zlib');
const storage = new AsyncLocalStorage();
const elsewhere = (action) => storage.run('elsewhere', action);
const listening = (server) => elsewhere(() => new Promise((done) => server.unref().listen(0, '127.0.0.1', () => done(server.address().port))));
const ways = {
  tick: (done) => process.nextTick(done),
  microtask: (done) => queueMicrotask(done),
  immediate: (done) => setImmediate(done),
  interval(done) { let left = 2; const timer = setInterval(() => --left || done(clearInterval(timer)), 1); },
  refreshed(done) { const timer = setTimeout(done, 1); elsewhere(() => timer.refresh()); },
  abort(done) { AbortSignal.timeout(1).onabort = done; setTimeout(() => {}, 50); },
  readFile: (done) => fs.readFile(__filename, done),
  readStream: (done) => fs.createReadStream(__filename).on('close', done).resume(),
  opendir: (done) => fs.opendir(__dirname, (error, folder) => folder.close(done)),
  lookup: (done) => dns.lookup('localhost', done),
  pbkdf2: (done) => crypto.pbkdf2('a', 'b', 1, 8, 'sha256', done),
  randomBytes: (done) => crypto.randomBytes(8, done),
  gzip: (done) => zlib.gzip('text', done),
  child: (done) => childProcess.execFile('true', done),
  port(done) { const { port1, port2 } = new MessageChannel(); port1.on('message', () => done(port1.close())); elsewhere(() => port2.postMessage(1)); },
  workerMessage: (done) => new Worker('require("worker_threads").parentPort.postMessage(1)', { eval: true }).on('message', done),
  workerExit: (done) => new Worker('', { eval: true }).on('exit', done),
  async connect(done) { const socket = net.connect(await listening(net.createServer()), '127.0.0.1', () => done(socket.destroy())); },
  async data(done) { net.connect(await listening(net.createServer((peer) => peer.end('x'))), '127.0.0.1').on('data', done); },
  async write(done) {
    const port = await listening(net.createServer((peer) => peer.resume()));
    const socket = await elsewhere(() => new Promise((connected) => { const made = net.connect(port, '127.0.0.1', () => connected(made)); }));
    socket.write(Buffer.alloc(8e6), () => done(socket.end()));
  },
  async reusedConnection(done) {
    const options = { host: '127.0.0.1', port: await listening(http.createServer((request, response) => response.end('x'))), agent: new http.Agent({ keepAlive: true, maxSockets: 1 }) };
    elsewhere(() => http.get(options, (response) => response.resume()));
    http.get(options, (response) => response.on('end', () => done(options.agent.destroy())).resume());
  },
};
(async () => {
  for (const name in ways) {
    const store = await new Promise((resolve) => storage.run('own', ways[name], () => resolve(storage.getStore())));
    console.log(name, store);
  }
  process.exit();
})();
