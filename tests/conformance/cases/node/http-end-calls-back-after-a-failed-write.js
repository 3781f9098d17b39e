// Once a write has failed, each call of end() is told of that failure.
// @hosts node
// @order fixed
const http = require('http');
const { Duplex } = require('stream');

const broken = () => new Duplex({ read() {}, write: (chunk, encoding, callback) => callback(new Error('broken')) });
const request = http.request({ createConnection: broken, method: 'POST' }).on('error', () => {});
request.end('body', (first) => request.end((second) => {
  console.log('request:', first.message, second.message);
  const socket = broken();
  http.createServer((_, response) => {
    response.setHeader('Content-Length', 4).write('body');
    setImmediate(() => response.end((error) => console.log('response:', error.message)));
  }).emit('connection', socket);
  socket.push('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
}));
