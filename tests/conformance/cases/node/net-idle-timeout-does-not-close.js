// An idle socket emits 'timeout' and stays open.
// @hosts node
// @order fixed
const net = require('node:net');

const server = net.createServer((peer) => { peer.pipe(peer); server.close(); });
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    socket.setTimeout(20, () => {
      console.log('timeout, ' + socket.readyState);
      socket.end('still here');
    });
  });
  socket.on('data', (chunk) => console.log(`${chunk}`));
  socket.on('close', (hadError) => console.log('close ' + hadError));
});
