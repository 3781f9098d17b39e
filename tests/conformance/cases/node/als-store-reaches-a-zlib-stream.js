// The work of a zlib stream goes on in the context in which the stream was made.
// @hosts node
// @order fixed
const { AsyncLocalStorage } = require('async_hooks');
const zlib = require('zlib');
const storage = new AsyncLocalStorage();
const stream = storage.run('made', () => zlib.createDeflateRaw());
stream.on('data', () => console.log('data', storage.getStore()));
stream.on('end', () => {
  storage.run('called', () => zlib.gzip('b', () => console.log('callback', storage.getStore())));
});
storage.run('written', () => stream.end('a'));
