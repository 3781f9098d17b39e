// A server refuses a request with more headers than its limit, where a client only drops the rest.
// @hosts node
// @order fixed
const http = require('http');
const { duplexPair } = require('stream');

const lines = (count) => 'a:\r\n'.repeat(count);
async function send(maxHeadersCount, ...heads) {
  const seen = [];
  const [near, far] = duplexPair();
  const server = http.createServer({ requireHostHeader: false }, (request, response) => {
    request.resume().on('end', () => response.end(() => seen.push(`${request.rawHeaders.length / 2}+${request.rawTrailers.length / 2}`)));
  });
  Object.assign(server, { maxHeadersCount }).on('clientError', (error) => seen.push(`${error.code} ${error.reason}`));
  server.emit('connection', far);
  near.resume();
  for (const head of heads) {
    near.write(`POST / HTTP/1.1\r\n${head}\r\n`);
    await new Promise(setImmediate);
  }
  console.log(`limit ${maxHeadersCount}:`, seen.join(', '));
}

(async () => {
  await send(3, lines(3), lines(3), lines(4));
  await send(3, `${lines(2)}Transfer-Encoding: chunked\r\n\r\n0\r\n${lines(3)}`, `Transfer-Encoding: chunked\r\n\r\n0\r\n${lines(4)}`);
  await send(null, lines(1000), lines(1001));
  await send(0, lines(2500));
  for (const maxHeadersCount of [3, null]) {
    const [near, far] = duplexPair();
    const request = Object.assign(http.get({ createConnection: () => near }), { maxHeadersCount });
    far.resume().write(`HTTP/1.1 204 OK\r\n${lines(1200)}\r\n`);
    console.log(await new Promise((done) => request.on('response', ({ headers }) => done(headers.a.split(',').length)).on('error', (error) => done(error.code))));
  }
})();
