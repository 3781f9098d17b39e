// With captureRejections, a server whose listener rejects answers 500 or drops that connection, and goes on.
// @hosts node
// @order fixed
const events = require('node:events');
events.captureRejections = true;
const http = require('node:http');
const net = require('node:net');

const web = http.createServer(async (request, response) => {
  response.setHeader('x-half-done', 'yes');
  if (request.url === '/late') response.writeHead(200);
  throw new Error('failed');
});
const plain = net.createServer(async (socket) => {
  socket.on('error', (error) => console.log('socket', error.message));
  throw new Error('refused');
});

(async () => {
  await events.once(web.listen(0, '127.0.0.1'), 'listening');
  for (const path of ['/early', '/late']) {
    const request = http.get({ host: '127.0.0.1', port: web.address().port, path, agent: false });
    await events.once(request, 'response').then(
      ([response]) => console.log(path, response.resume().statusCode, response.headers['x-half-done']),
      (error) => console.log(path, error.code),
    );
  }
  web.close();
  await events.once(plain.listen(0, '127.0.0.1'), 'listening');
  await events.once(net.connect(plain.address().port, '127.0.0.1'), 'close');
  plain.close();
})();
