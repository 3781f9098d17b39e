// A response that is ready early waits for the one before it.
// @hosts node
// @order fixed
const http = require('node:http');
const net = require('node:net');

const server = http.createServer((request, response) => {
  console.log('request ' + request.url, Boolean(response.socket));
  response.on('finish', () => console.log('finish ' + request.url));
  if (request.url === '/slow') setTimeout(() => response.end('<slow>'), 10);
  else response.end('<fast>');
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1');
  let text = '';
  socket.write('GET /slow HTTP/1.1\r\nHost: a\r\n\r\nGET /fast HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
  socket.on('data', (chunk) => { text += chunk; });
  socket.on('end', () => { console.log(text.match(/<\w+>/g).join()); server.close(); });
});
