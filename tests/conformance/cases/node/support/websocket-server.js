// Just enough of a WebSocket server. Each path sends its bytes, and then echoes every frame.
const { createHash } = require('crypto');
const frame = (first, payload = '') => {
  const bytes = Buffer.from(payload), { length } = bytes;
  const size = length < 126 ? [length] : length < 65536 ? [126, length >> 8, length] : [127, 0, 0, 0, 0, 0, length >> 16, length >> 8, length];
  return Buffer.concat([Buffer.from([first, ...size]), bytes]);
};
const GREETINGS = {
  '/echo': [],
  '/greets': [frame(0x81, 'one'), frame(0x01, [0xc3]), frame(0x89, 'ping'), frame(0x80, [0xa9])],
  '/leaves': [frame(0x88, [0x0f, 0xa0, ...Buffer.from('bye')])],
  '/bad-text': [frame(0x81, [0xff])],
  '/bad-opcode': [frame(0x83)],
};
function echo(socket) {
  let input = Buffer.alloc(0);
  socket.on('data', (piece) => {
    for (input = Buffer.concat([input, piece]); input.length >= 6;) {
      const short = input[1] & 127, start = short < 126 ? 6 : short === 126 ? 8 : 14, first = input[0];
      if (input.length < start) return;
      const end = start + (short < 126 ? short : short === 126 ? input.readUInt16BE(2) : input.readUInt32BE(6));
      if (input.length < end) return;
      const payload = input.subarray(start, end).map((byte, i) => byte ^ input[start - 4 + (i & 3)]);
      input = input.subarray(end);
      if (first === 0x88) return socket.end(frame(first, payload));
      socket.write(first === 0x8a ? frame(0x81, `pong ${payload}`) : frame(first, payload));
    }
  });
}
module.exports = (server) => server.on('upgrade', ({ url, headers }, socket) => {
  socket.on('error', () => {}).on('end', () => socket.end());
  if (url === '/refuses') return socket.resume().end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
  const key = url === '/wrong-key' ? '' : headers['sec-websocket-key'];
  const accept = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  const protocol = headers['sec-websocket-protocol']?.replace(/.*, /, '');
  const head = `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n` +
    `${protocol ? `Sec-WebSocket-Protocol: ${protocol}\r\n` : ''}\r\n`;
  socket.write(Buffer.concat([Buffer.from(head), ...(GREETINGS[url] ?? [])]));
  if (url === '/drops') socket.resume().end();
  else echo(socket);
});
