// getActiveResourcesInfo() lists every referenced socket, read or not; a write that waits for the connection counts in bytes.
// @hosts node
// @order fixed
const net = require('node:net');
const count = () => process.getActiveResourcesInfo().filter((name) => name === 'TCPSocketWrap').length;

const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  console.log('accepted and paused', count());
  socket.unref();
  console.log('unreferenced', count());
  socket.ref().resume();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.end('é');
  console.log('connecting', count(), client.bytesWritten);
});
