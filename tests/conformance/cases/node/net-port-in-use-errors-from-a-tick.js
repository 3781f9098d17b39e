// Listening on a port that is taken emits 'error' without a turn of the loop.
// @hosts node
// @order fixed
const net = require('node:net');

const first = net.createServer().listen(0, '127.0.0.1', () => {
  const second = net.createServer().listen(first.address().port, '127.0.0.1');
  setImmediate(() => { console.log('immediate'); first.close(); });
  second.on('error', (error) => console.log(error.code, error.syscall, second.listening));
});
