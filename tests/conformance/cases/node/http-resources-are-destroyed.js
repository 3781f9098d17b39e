// async_hooks hears of the end of a request and of a connection without waiting for a collection.
// @hosts node
// @order fixed
const { createHook } = require('async_hooks');
const http = require('http');

const types = new Map();
const destroyed = [];
createHook({
  init: (id, type) => type.startsWith('HTTP') && types.set(id, type),
  destroy: (id) => types.has(id) && destroyed.push(types.get(id)),
}).enable();

const server = http.createServer((request, response) => response.end('hello'));
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false };
  http.get(options, (response) => response.resume()).on('close', () => server.close());
});
process.once('beforeExit', () => setImmediate(() => console.log(types.size, destroyed.sort())));
