// 100 Continue is announced before the body is sent, and trailers are there at 'end'.
// @hosts node
// @order fixed
const http = require('node:http');

const server = http.createServer((request, response) => {
  response.setHeader('Trailer', 'Checksum').addTrailers({ Checksum: 'abc' });
  request.pipe(response);
});
server.listen(0, '127.0.0.1', () => {
  const request = http.request({
    host: '127.0.0.1', port: server.address().port, agent: false, method: 'PUT', headers: { Expect: '100-continue' },
  });
  request.on('continue', () => { console.log('continue'); request.end('body'); });
  request.on('information', ({ statusCode }) => console.log('information', statusCode));
  request.on('response', (response) => {
    console.log('response', response.headers['transfer-encoding']);
    response.on('data', (chunk) => console.log(`data ${chunk}`));
    response.on('end', () => { console.log('end', response.trailers.checksum); server.close(); });
  });
});
