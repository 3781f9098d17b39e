// A kept-alive socket returns to the pool after the response's 'end' and the request's 'close'.
// @hosts node
// @order fixed
const http = require('node:http');

const agent = new http.Agent({ keepAlive: true });
const idle = () => Object.values(agent.freeSockets).flat().length;
const server = http.createServer((request, response) => response.end('ok'));
function get(then) {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent }, (response) => {
    response.resume().on('end', () => {
      console.log('end', idle(), request.reusedSocket);
      Promise.resolve().then(() => { console.log('reaction', idle()); then(); });
    });
  });
  request.on('close', () => console.log('close', idle()));
}
server.listen(0, '127.0.0.1', () => get(() => get(() => server.close())));
