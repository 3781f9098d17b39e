// A pooled socket has no listener for data, which node-fetch takes for a body cut short, and yet unasked bytes close it.
// @hosts node
// @order fixed
const http = require('http');

const agent = new http.Agent({ keepAlive: true });
let far;
const server = http.createServer((request, response) => {
  far = request.socket;
  response.end('body');
});
const get = (highWaterMark) => new Promise((done) => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent, highWaterMark }, (response) => {
    const { socket } = response;
    response.resume().on('close', () => {
      console.log(request.reusedSocket, socket.listenerCount('data'), socket.writableHighWaterMark);
      setImmediate(done, socket);
    });
  });
});
server.listen(0, '127.0.0.1', async () => {
  await get(5000);
  const socket = await get(700);
  socket.on('close', () => {
    console.log('closed', Object.keys(agent.freeSockets));
    server.close();
  }).ref();
  far.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
});
