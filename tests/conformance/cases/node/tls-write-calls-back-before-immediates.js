// A TLS write that the kernel takes at once calls back in the check phase, before any immediate.
// @hosts node
// @order fixed
const tls = require('tls');
const withTlsServer = require('./support/with-tls-server');
const { root, server } = require('./support/identities.json');
withTlsServer(server, (socket) => socket.resume().write('a'), (address) => new Promise((done) => {
  const socket = tls.connect({ ...address, ca: root.cert }).on('close', done).once('data', () => {
    setImmediate(() => { console.log('immediate'); socket.end(); });
    socket.write('b', () => { console.log('written'); process.nextTick(console.log, 'its tick'); });
    process.nextTick(console.log, 'tick');
  });
}));
