// A response that is cut short emits 'aborted', and 'error' and 'close' after the request's 'close'.
// @hosts node
// @order fixed
const http = require('node:http');

const server = http.createServer((request, response) => {
  response.write('part', () => response.destroy());
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    for (const event of ['data', 'aborted', 'error', 'end', 'close']) {
      response.on(event, (value) => console.log(`response ${event} ${value ?? ''}`));
    }
  });
  request.on('close', () => console.log('request close'));
});
