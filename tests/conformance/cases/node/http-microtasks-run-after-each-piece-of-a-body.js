// A server runs no microtask between a request's head and its first piece of body, and runs them after each piece.
// @hosts node
// @order fixed
const http = require('node:http');
const net = require('node:net');

const server = http.createServer((request, response) => {
  const report = (when) => console.log(when, request.readableLength, request.complete);
  report('listener');
  process.nextTick(report, 'tick');
  Promise.resolve('reaction').then(report);
  setImmediate(() => { report('immediate'); response.end(); server.close(); });
});
server.listen(0, '127.0.0.1', () => {
  const head = 'POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n';
  net.connect(server.address().port, '127.0.0.1').resume().write(head + '1\r\na\r\n2\r\nbc\r\n0\r\n\r\n');
});
