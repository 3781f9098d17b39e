// The bytes of fetch's requests: the order and case of headers, lengths, chunks, and what is refused.
// @hosts node
// @order fixed
const net = require('net');
const streamOf = (...texts) => ReadableStream.from(texts.map((text) => Buffer.from(text)));
const post = { method: 'POST', duplex: 'half' };
const requests = {
  plain: {},
  headers: { headers: [['X-Last', '1'], ['Accept', 'a'], ['x-last', '2'], ['Cookie', 'a'], ['cookie', 'b'], ['Host', 'other']] },
  range: { headers: { range: 'bytes=0-1' } },
  'no-store': { cache: 'no-store', mode: 'no-cors' },
  conditional: { headers: { 'if-none-match': 'a' } },
  referrer: { referrer: 'http://a.test/b?c#d' },
  'whole referrer': { referrer: 'https://a.test/b?c#d', referrerPolicy: 'unsafe-url' },
  'same-origin referrer': { referrer: 'http://a.test/b', referrerPolicy: 'same-origin' },
  'empty POST': post,
  'empty DELETE': { method: 'DELETE', body: '' },
  text: { ...post, body: 'é', headers: { 'content-length': '2', connection: 'close' } },
  stream: { ...post, body: streamOf('one', '', 'three') },
  'stream with a length': { ...post, body: streamOf('ab', 'c'), headers: { 'content-length': '3' } },
  'stream without duplex': { method: 'POST', body: streamOf('a') },
  'length too large': { ...post, body: 'ab', headers: { 'content-length': '3' } },
  'stream too short': { ...post, body: streamOf('ab'), headers: { 'content-length': '3' } },
  'transfer-encoding': { ...post, body: 'a', headers: { 'transfer-encoding': 'chunked' } },
  expect: { ...post, body: 'a', headers: { expect: '100-continue' } },
};
const isWhole = (text) => {
  const [head, body] = text.split(/\r\n\r\n(.*)/s);
  return body !== undefined && (/chunked/.test(head) ? body.endsWith('0\r\n\r\n') : body.length >= (/length: (\d+)/.exec(head)?.[1] ?? 0));
};
const server = net.createServer((socket) => {
  let text = '';
  socket.setEncoding('latin1').on('error', () => {}).on('data', (piece) => {
    if (isWhole((text += piece))) socket.end(`HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n${text}`, 'latin1');
  });
}).listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  for (const [name, init] of Object.entries(requests)) {
    const sent = await fetch(`http://127.0.0.1:${port}/a b?#c`, init).then(
      async (response) => (await response.text()).replace(port, 'PORT').replaceAll('\r\n', '|'),
      (error) => `${error.message} ${error.cause?.code}`,
    );
    console.log(`${name}: ${sent}`);
  }
  server.close();
});
