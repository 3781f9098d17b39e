// A WebSocket's events: messages of each kind and size, pings, both ways of closing, and failures.
// @hosts node
// @order fixed
const server = require('./support/websocket-server')(require('http').createServer());
const describe = (data) => (typeof data === 'string' ? data : `${data.constructor.name} ${data.size ?? data.byteLength}`);
const visit = (path, { protocols, messages = [], until = messages.length, binaryType = 'blob' } = {}) => new Promise((done) => {
  const socket = new WebSocket(`http://127.0.0.1:${server.address().port}${path}`, protocols);
  const events = [];
  socket.binaryType = binaryType;
  socket.onopen = () => {
    events.push(`open ${socket.readyState} ${socket.protocol}`);
    queueMicrotask(() => events.push('microtask'));
    for (const message of messages) socket.send(message);
  };
  socket.onmessage = ({ data }) => {
    events.push(describe(data));
    if (--until === 0) socket.close(3000, 'done');
  };
  socket.onerror = (event) => events.push(`${event.constructor.name} ${socket.readyState}`);
  socket.onclose = ({ wasClean, code, reason }) => done(console.log(`${path}: ${events.join(', ')}; ${wasClean} ${code} ${reason} ${socket.readyState}`));
});
server.listen(0, '127.0.0.1', async () => {
  await visit('/echo', { protocols: ['a', 'b'], messages: ['é', '', new Uint8Array(200), new Blob([new Uint8Array(70000)])] });
  await visit('/echo', { protocols: { protocols: 'a', headers: { a: 'b' } }, messages: [new ArrayBuffer(3)], binaryType: 'arraybuffer' });
  await visit('/greets', { until: 3 });
  for (const path of ['/leaves', '/drops', '/bad-text', '/bad-opcode', '/refuses', '/wrong-key']) await visit(path);
  const early = new WebSocket(`ws://127.0.0.1:${server.address().port}/echo`);
  for (const misuse of [() => new WebSocket('ftp://a'), () => new WebSocket('ws://a/#'), () => new WebSocket('ws://a', ['b', 'b']),
    () => early.send(''), () => early.close(1001), () => early.close(1000, 'a'.repeat(124))]) {
    try { misuse(); } catch (error) { console.log(error.name); }
  }
  early.onopen = () => early.close();
  early.onclose = ({ code }) => server.close(() => console.log(code));
});
