// With onread, data goes to the callback in pieces of the buffer's size, and false pauses the socket.
// @hosts node
// @order fixed
const net = require('net');
const server = net.createServer((socket) => socket.end('hello world')).listen(0, '127.0.0.1', () => {
  const buffer = Buffer.alloc(4);
  let paused = false;
  const callback = (size, given) => {
    console.log(size, given === buffer, given.toString('latin1', 0, size), paused);
    paused = true;
    setImmediate(() => { paused = false; socket.resume(); });
    return false;
  };
  const socket = net.connect({ port: server.address().port, host: '127.0.0.1', onread: { buffer, callback } });
  socket.on('data', () => console.log('never')).on('close', () => { console.log('closed', socket.bytesRead); server.close(); });
});
