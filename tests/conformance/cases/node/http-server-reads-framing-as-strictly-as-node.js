// A server refuses lines that a proxy could read otherwise, wherever the input is split.
// @hosts node
// @order fixed
const http = require('http');
const { Duplex } = require('stream');
const POST = 'POST / HTTP/1.1\r\nHost: a\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
const inputs = {
  'blank lines first': `\r\n\n${POST}\r\n`,
  'a body of blank lines': `${POST}Content-Length: 4\r\n\r\n\n \r\t`,
  'chunks of blank lines': `${CHUNKED}2\r\n\n \r\n1\r\n\r\r\n0\r\n\r\n`,
  'a trailer': `${CHUNKED}0\r\nA: b\r\n\r\n`,
  'an empty value': `${POST}A:\r\nB: \r\n\r\n`,
  'an extension': `${CHUNKED}1;a="b c"\r\nA\r\n0\r\n\r\n`,
  'LF after the request line': 'POST / HTTP/1.1\nHost: a\r\n\r\n',
  'LF after a header': `${POST}A: b\n\r\n`,
  'LF after an empty value': `${POST}A:\n\r\n`,
  'LF after the head': `${POST}\n`,
  'CR after the head': `${POST}\rX`,
  'CR within a header': `${POST}A: b\rC: d\r\n\r\n`,
  'a folded value': `${POST}A: b\r\n c\r\n\r\n`,
  'a folded empty value': `${POST}A:\r\n\tc\r\n\r\n`,
  'an indented first header': 'POST / HTTP/1.1\r\n Host: a\r\n\r\n',
  'a space before the colon': `${POST}Content-Length : 1\r\n\r\nA`,
  'two lengths': `${POST}Content-Length: 1\r\nContent-Length: 1\r\n\r\nA`,
  'an empty length': `${POST}Content-Length:\r\n\r\n`,
  'a signed length': `${POST}Content-Length: +1\r\n\r\nA`,
  'a length and chunks': `${POST}Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  'a length and another encoding': `${POST}Transfer-Encoding: gzip\r\nContent-Length: 1\r\n\r\nA`,
  'an empty encoding and a length': `${POST}Transfer-Encoding:\r\nContent-Length: 1\r\n\r\nA`,
  'a length and an empty encoding': `${POST}Content-Length: 1\r\nTransfer-Encoding:\r\n\r\nA`,
  'chunked, and then more': `${POST}Transfer-Encoding: chunked, gzip\r\n\r\n0\r\n\r\n`,
  'chunked twice': `${POST}Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  'almost chunked': `${POST}Transfer-Encoding: chunkedx\r\n\r\n0\r\n\r\n`,
  'LF after a size': `${CHUNKED}1\nA\r\n0\r\n\r\n`,
  'LF in an extension': `${CHUNKED}1;a="\n"\r\nA\r\n0\r\n\r\n`,
  'a space after a size': `${CHUNKED}1 \r\nA\r\n0\r\n\r\n`,
  'an empty extension': `${CHUNKED}1;\r\nA\r\n0\r\n\r\n`,
  'LF after a chunk': `${CHUNKED}1\r\nA\n0\r\n\r\n`,
  'a chunk that is too long': `${CHUNKED}1\r\nAB\r\n0\r\n\r\n`,
  'a long extension': `${CHUNKED}1;${'a'.repeat(17000)}\r\nA\r\n0\r\n\r\n`,
  'a folded trailer': `${CHUNKED}0\r\nA: b\r\n c\r\n\r\n`,
  'an encoding in a trailer': `${CHUNKED}0\r\nA: b\r\nTransfer-Encoding: chunked\r\n\r\n`,
};
const server = http.createServer((request, response) => request.resume().on('end', () => response.end()));
const statusFor = (pieces) => new Promise((resolve) => {
  const socket = new Duplex({ read() {}, write(chunk, _, done) { resolve(`${chunk}`.split(' ')[1]); done(); } });
  server.emit('connection', socket);
  for (const piece of pieces) socket.push(piece);
});
(async () => {
  for (const [name, input] of Object.entries(inputs)) {
    const pieces = input.length < 200 ? [...input] : input.match(/[^]{1,1000}/g);
    console.log(`${name}:`, await statusFor([input]), await statusFor(pieces));
  }
})();
