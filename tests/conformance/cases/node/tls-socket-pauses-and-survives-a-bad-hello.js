// A paused TLS socket loses nothing, and a bad hello to a socket that no server owns does not end the program.
// @hosts node
// @order fixed
const net = require('net');
const tls = require('tls');
const { root, server: identity } = require('./support/identities.json');
const listen = (server) => new Promise((done) => server.listen(0, '127.0.0.1', () => done(server.address().port)));
const closed = (socket) => new Promise((done) => socket.on('close', done));

(async () => {
  const message = Buffer.alloc(40000, 'abcdefg');
  const sender = tls.createServer({ ...identity, pauseOnConnect: true }, (socket) => {
    console.log('paused:', socket.isPaused());
    socket.resume().end(message);
  });
  const pieces = [];
  const onread = {
    buffer: Buffer.alloc(5000),
    callback(size, buffer) {
      if (pieces.push(Buffer.from(buffer.subarray(0, size))) > 1) return true;
      setImmediate(() => reader.resume());
      return false;
    },
  };
  const reader = tls.connect({ host: '127.0.0.1', port: await listen(sender), ca: root.cert, onread });
  reader.on('end', () => console.log('whole:', Buffer.concat(pieces).equals(message)));
  await closed(reader);
  sender.close();

  const plain = net.createServer((socket) => {
    const secure = new tls.TLSSocket(socket, { isServer: true, ...identity });
    secure.once('_tlsError', (error) => console.log(error.code)).on('close', () => plain.close());
  });
  net.connect(await listen(plain), '127.0.0.1').on('error', () => {}).resume().write('not a hello');
})();
