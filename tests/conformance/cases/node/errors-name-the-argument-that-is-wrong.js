// The error for a wrong argument has Node's class, code and words.
// @hosts node
// @order fixed
const { AsyncResource } = require('async_hooks');
const children = require('child_process');
const fs = require('fs');
const net = require('net');
const { Writable } = require('stream');

for (const call of [
  () => fs.opendir(__dirname),
  () => fs.accessSync(__dirname, NaN),
  () => fs.mkdirSync(__dirname, { mode: true }),
  () => fs.readSync(0, Buffer.alloc(1), [], 1, 0),
  () => new Writable().setDefaultEncoding({}),
  () => new AsyncResource('a', { triggerAsyncId: 1n }),
  () => new net.Server().listen({ port: false }),
  () => new net.Server().listen({}),
  () => new net.Socket({ fd: 9999 }),
  () => new net.Socket({ fd: fs.openSync(__filename) }),
  () => new net.Socket({ signal: 1 }),
  () => new net.Socket({ typeOfService: 256 }),
  () => new net.Socket().setTypeOfService(NaN),
  () => children.spawn('true', { cwd: 1 }),
  () => children.spawn('true', { env: { A: 'b\0' } }),
  () => children.execFile('true', 'word'),
  () => children.fork(1),
  () => children.fork(__filename, 'word'),
  () => children.fork(__filename, { execPath: 'a\0' }),
  () => children.fork(__filename, { execArgv: ['a\0'] }),
  () => new children.ChildProcess().kill({}),
]) {
  try {
    console.log(call());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
