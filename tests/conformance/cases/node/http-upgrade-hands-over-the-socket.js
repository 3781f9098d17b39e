// After an upgrade or a CONNECT, the request closes and the socket is the script's, with the bytes that followed the head.
// @hosts node
// @order fixed
const http = require('node:http');

const server = http.createServer();
server.on('upgrade', (request, socket) => socket.resume().end('HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nhello'));
server.on('connect', (request, socket) => socket.resume().end('HTTP/1.1 200 OK\r\n\r\ntunnel to ' + request.url));
function open(event, options, then) {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, ...options }).end();
  request.on(event, (response, socket, head) => {
    console.log(event, response.statusCode, `${head}`, socket.readableFlowing);
    socket.resume().on('close', then);
  });
  request.on('close', () => console.log('request close'));
}
server.listen(0, '127.0.0.1', () => {
  open('upgrade', { headers: { Connection: 'upgrade', Upgrade: 'x' } }, () => {
    open('connect', { method: 'CONNECT', path: 'inner:1' }, () => server.close());
  });
});
