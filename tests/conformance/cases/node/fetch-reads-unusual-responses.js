// What fetch makes of responses that are cut short, malformed, encoded or redirected; none is asked for twice.
// @hosts node
// @order fixed
const net = require('net');
const zlib = require('zlib');
const OK = 'HTTP/1.1 200 OK\r\nconnection: close\r\n';
const encoded = (name, bytes) => `${OK}content-encoding: ${name}\r\n\r\n${bytes.toString('latin1')}`;
const moved = (status, location) => `HTTP/1.1 ${status} Moved\r\nconnection: close\r\ncontent-length: 0\r\n${location}\r\n`;
const gzipped = zlib.gzipSync('text');
const responses = {
  nothing: '',
  'until the end': `${OK}\r\ntext`,
  'half a head': 'HTTP/1.1 200 OK\r\nA:',
  'half a chunk': 'HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n5\r\nab',
  'half a body': 'HTTP/1.1 200 OK\r\ncontent-length: 5\r\n\r\nab',
  'half a last body': `${OK}content-length: 5\r\n\r\nab`,
  hints: `HTTP/1.1 103 Early Hints\r\nlink: a\r\n\r\n${OK}\r\ntext`,
  'not HTTP': 'SSH-2.0\r\n',
  folded: `${OK}a: b\r\n c\r\n\r\n`,
  'large head': `${OK}a: ${'b'.repeat(20000)}\r\n\r\n`,
  'no content': 'HTTP/1.1 204 No Content\r\nconnection: close\r\ncontent-encoding: gzip\r\n\r\n',
  deflate: encoded('deflate', zlib.deflateSync('text')),
  'two encodings': encoded('GZIP , br', zlib.brotliCompressSync(gzipped)),
  'two members': encoded('gzip', Buffer.concat([gzipped, gzipped])),
  'unknown encoding': encoded('gzip, other', Buffer.from('text')),
  'six encodings': encoded(Array(6).fill('gzip').join(), gzipped),
  'gzip cut short': encoded('gzip', gzipped.subarray(0, -8)),
  'not gzip': encoded('gzip', Buffer.from('plain text')),
  'no location': moved(302, ''),
  'bad location': moved(302, 'location: http://[\r\n'),
  'bad port': moved(302, 'location: http://127.0.0.1:25/\r\n'),
  'own credentials': moved(302, 'location: http://user:word@127.0.0.1:PORT/hints\r\n'),
};
let count = 0;
const server = net.createServer((socket) => socket.on('error', () => {}).once('data', (request) => {
  count++;
  const name = decodeURIComponent(`${request}`.split(' ')[1].slice(1));
  socket.end(responses[name].replace('PORT', socket.localPort), 'latin1');
})).listen(0, '127.0.0.1', async () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  const describe = ({ message, cause }) => `${message}: ${cause.name} ${cause.code ?? cause.message.split(' (')[0]}`;
  for (const name of Object.keys(responses)) {
    count = 0;
    const outcome = await fetch(`${origin}/${name}`, { method: 'POST', body: 'a' })
      .then(async (response) => `${response.status} ${await response.text()}`).catch(describe);
    console.log(`${name}: ${outcome} (${count})`);
  }
  server.close(() => fetch(origin).catch(({ cause }) => console.log(cause.code, cause.syscall, cause.address)));
});
