// A socket passes a setting to its handle only when it changes, and keeps those that are made
// before it has connected.
// @hosts node
// @order fixed
const net = require('net');

const socket = new net.Socket({ handle: { readStart() {}, setKeepAlive: console.log } });
socket.setKeepAlive(true, 5000).setKeepAlive(true, 5000).setKeepAlive(true, 5000, 2000, 3);
socket.setKeepAlive({ enable: true, initialDelay: 1000, interval: 3000, count: 4 });
socket.setKeepAlive(false).setNoDelay();

const server = net.createServer((accepted) => accepted.end()).listen(0, '127.0.0.1');
server.on('listening', () => {
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', typeOfService: 16 });
  client.on('connect', () => {
    console.log(client.getTypeOfService(), client.setTypeOfService(32).getTypeOfService());
    client.setKeepAlive(true, 2000, 1000, 2).resume();
    server.close();
  });
});
