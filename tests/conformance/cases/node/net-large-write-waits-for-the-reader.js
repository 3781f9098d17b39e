// A write that fills the kernel's buffers returns false, and drains only once the peer reads.
// @hosts node
// @order fixed
const net = require('node:net');

const server = net.createServer({ pauseOnConnect: true }, (peer) => {
  let size = 0;
  server.close();
  setTimeout(() => {
    console.log('peer reads');
    peer.on('data', (chunk) => { size += chunk.length; }).resume();
  }, 20);
  peer.on('end', () => console.log('peer got ' + size));
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1').resume();
  console.log('has room', socket.write(Buffer.alloc(24e6)));
  socket.on('drain', () => { console.log('drain'); socket.end(); });
});
