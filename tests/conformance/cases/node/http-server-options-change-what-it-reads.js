// A server reads QUERY however it is cut, ends an empty request at once if asked, and relaxes only the values of headers.
// @hosts node
// @order fixed
const http = require('http');
const { duplexPair } = require('stream');

async function send(options, ...pieces) {
  const seen = [];
  const [near, far] = duplexPair();
  const server = http.createServer({ requireHostHeader: false, ...options }, (request, response) => {
    const { method, headers, readableEnded, destroyed, complete } = request;
    seen.push(JSON.stringify({ method, value: headers.a, readableEnded, destroyed, complete }));
    for (const event of ['data', 'end', 'close']) request.on(event, () => seen.push(event));
    try {
      if (headers.a) response.setHeader('a', headers.a);
    } catch (error) {
      seen.push(error.code);
    }
    setImmediate(() => response.end());
  });
  server.on('clientError', (error) => seen.push(error.code));
  server.emit('connection', far);
  near.resume();
  for (const piece of [...pieces, '', '']) {
    near.write(piece);
    await new Promise(setImmediate);
  }
  console.log(JSON.stringify(pieces.join('|')), '\n ', seen.join(' '));
}

(async () => {
  const rest = ' / HTTP/1.1\r\n\r\n';
  console.log(http.METHODS.includes('QUERY'));
  await send({}, 'QUERY / HTTP/1.1\r\nContent-Length: 5\r\n\r\nQUERY', `PURGE${rest}`);
  await send({}, '\r\nQ', 'UE', 'RY', rest);
  for (const method of ['QUERX', 'QURGE', 'QUERYY', 'PQUERY', 'QU']) await send({}, method + rest);

  for (const head of ['', 'Content-Length: 0\r\n', 'Transfer-Encoding: chunked\r\n\r\n0\r\n']) {
    await send({ optimizeEmptyRequests: true }, `POST / HTTP/1.1\r\n${head}\r\n`, `GET${rest}`);
  }
  for (const httpValidation of ['strict', 'relaxed', 'insecure']) await send({ httpValidation }, 'GET / HTTP/1.1\r\na: b\x01\x7fc\r\n\r\n');
  for (const lines of ['Content-Length: 1\r\nTransfer-Encoding: chunked', 'Transfer-Encoding: chunked\r\nContent-Length: 1']) {
    await send({}, `POST / HTTP/1.1\r\n${lines}\r\n\r\n`);
  }
  await send({ httpValidation: 'insecure' }, `POST / HTTP/1.1\r\n${'Transfer-Encoding: chunked\r\n'.repeat(2)}\r\n0\r\n\r\n`);
  for (const lines of ['a : b', 'a: b\nc: d', 'a: b\r\n c', 'Content-Length: 1\x01', 'Content-Length: 1\r\nTransfer-Encoding: chunked']) {
    await send({ httpValidation: 'relaxed' }, `POST / HTTP/1.1\r\n${lines}\r\n\r\n`);
  }

  const [, socket] = duplexPair();
  http.createServer().emit('connection', socket);
  try {
    socket.setEncoding('utf8');
  } catch (error) {
    console.log(error.code);
  }
})();
