// A write in progress is cancelled in the close phase, ahead of 'close'.
// @hosts node
// @order fixed
const net = require('node:net');

const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  socket.unref();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    socket.write(Buffer.alloc(24e6), () => {
      console.log('write callback');
      process.nextTick(() => console.log('tick'));
    });
    socket.on('close', () => console.log('close'));
    socket.destroy();
    setImmediate(() => console.log('immediate'));
  });
});
