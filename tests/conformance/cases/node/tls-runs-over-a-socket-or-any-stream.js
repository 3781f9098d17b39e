// tls.connect({socket}) takes over a socket that has been used, one that still connects, a TLS socket or a stream.
// @hosts node
// @order fixed
const { once } = require('events');
const net = require('net');
const { duplexPair } = require('stream');
const tls = require('tls');
const { root, server: identity } = require('./support/identities.json');
const serve = (socket) => new tls.TLSSocket(socket, { isServer: true, ...identity });
const echo = (socket) => socket.pipe(socket);
async function talk(name, socket, size = 5) {
  const events = [];
  const secure = tls.connect({ socket, ca: root.cert });
  socket.on('close', () => events.push('carrier closes'));
  for (const event of ['connect', 'secureConnect', 'end']) secure.on(event, () => events.push(event));
  let received = 0;
  secure.on('data', ({ length }) => (received += length) === size && secure.end()).write(Buffer.alloc(size));
  await once(secure, 'close');
  console.log(`${name}: ${received} ${secure.authorized} ${events} ${socket.destroyed}`);
}
async function listen(listener) {
  const server = net.createServer((socket) => { server.close(); listener(socket); });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return net.connect(server.address().port, '127.0.0.1');
}
(async () => {
  const used = await listen((socket) => socket.once('data', () => { socket.write('S'); echo(serve(socket)); }));
  used.write('may I?');
  await once(used, 'data');
  await talk('upgraded', used.on('data', () => console.log('the carrier has data')), 1 << 20);
  await talk('connecting', await listen((socket) => echo(serve(socket))));
  const outer = tls.connect({ socket: await listen((socket) => echo(serve(serve(socket)))), ca: root.cert });
  await once(outer, 'secureConnect');
  await talk('twice', outer);
  const [near, far] = duplexPair();
  echo(serve(far));
  await talk('stream', near);
})();
