// Serves TLS on a free local port for as long as use(address, server) takes.
const { once } = require('events');
const tls = require('tls');
module.exports = async (options, listener, use) => {
  const server = tls.createServer(options, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use({ host: '127.0.0.1', port: server.address().port }, server);
  } finally {
    await new Promise((done) => server.close(done));
  }
};
