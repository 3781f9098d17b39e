// A path that begins with a zero byte names a socket that has no file, and is free again once closed.
// @hosts node
// @order fixed
const { once } = require('events');
const net = require('net');

const name = `\0gyre-case-${process.pid}`;
const failure = async (emitter) => (await once(emitter, 'error'))[0].code;

async function main() {
  const server = net.createServer((socket) => socket.end('hello')).listen(name);
  console.log(server.address() === name);
  console.log(await failure(net.createServer().listen(name)));
  console.log(await failure(net.connect(`${name}-other`)));
  console.log(await failure(net.createServer().listen(`\0${'x'.repeat(200)}`)));
  console.log(`${await net.connect(name).toArray()}`);
  await once(server.close(), 'close');
  console.log(await failure(net.connect(name)));
  await once(server.listen(name), 'listening');
  server.close();
}
main();
