// A write that is made from the callback of another ends in the same check phase, still before the immediates.
// @hosts node
// @order fixed
const tls = require('tls');
const { root, server: identity } = require('./support/identities.json');

const server = tls.createServer(identity, (socket) => socket.resume().write('go'));
server.listen(0, '127.0.0.1', () => {
  const socket = tls.connect({ host: '127.0.0.1', port: server.address().port, ca: root.cert });
  const write = (count) => socket.write('x', () => {
    console.log('written', count);
    if (count < 3) write(count + 1);
    else socket.end(() => server.close());
  });
  socket.once('data', () => {
    setImmediate(() => console.log('immediate'));
    write(1);
  });
});
