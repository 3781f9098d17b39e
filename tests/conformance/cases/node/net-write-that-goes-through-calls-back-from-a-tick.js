// A write that the kernel takes at once calls back from a tick; one without a callback queues nothing.
// @hosts node
// @order fixed
const net = require('node:net');

const server = net.createServer((peer) => { peer.resume(); server.close(); });
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    Promise.resolve().then(() => console.log('reaction'));
    console.log('plain write', socket.write('a'), socket.writableLength, socket.bytesWritten);
    process.nextTick(() => console.log('tick before'));
    socket.write('b', () => console.log('written'));
    process.nextTick(() => console.log('tick after'));
    socket.end(() => console.log('finish'));
  }).resume();
});
