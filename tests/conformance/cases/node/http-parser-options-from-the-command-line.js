// Two of Node's options set how large and how doubtful a head the parser admits.
// @hosts node
// @order fixed
const { execFileSync } = require('child_process');

if (process.argv[2] === 'serve') {
  const http = require('http');
  const server = http.createServer((_, response) => response.end());
  const statusFor = (header) =>
    new Promise((done) => {
      const socket = require('net').connect(server.address().port, '127.0.0.1');
      socket.write(`GET / HTTP/1.0\r\n${header}\r\n\r\n`);
      socket.once('data', (answer) => done(`${answer}`.split(' ')[1]));
    });
  server.listen(0, '127.0.0.1', async () => {
    console.log(http.maxHeaderSize, await statusFor(`a: ${'b'.repeat(200)}`), await statusFor('a: b\x08c'));
    server.close();
  });
} else {
  for (const options of [[], ['--max-http-header-size=100'], ['--insecure-http-parser', '--no-warnings']])
    console.log(`${execFileSync(process.execPath, [...options, __filename, 'serve'])}`.trim());
}
