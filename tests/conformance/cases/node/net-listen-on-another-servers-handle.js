// A server that is given another server takes its connections.
// @hosts node
// @order fixed
const net = require('net');
const first = net.createServer(() => console.log('first')).listen(0, '127.0.0.1', () => {
  const second = net.createServer((socket) => { console.log('second'); socket.end(); second.close(); });
  second.listen(first, () => net.connect(second.address().port, '127.0.0.1').resume());
});
