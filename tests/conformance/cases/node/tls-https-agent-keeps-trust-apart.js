// An agent reuses a connection only for a request with the same trust, and names the server by the Host header.
// @hosts node
// @order fixed
const https = require('https');
const { text } = require('stream/consumers');
const { root, server: identity } = require('./support/identities.json');
const server = https.createServer(identity, ({ socket }, response) => response.end(`${socket.servername} ${socket.alpnProtocol}`));
const get = (options) => new Promise((done) => {
  const request = https.get(`https://127.0.0.1:${server.address().port}/`, options, async (response) =>
    done(`${await text(response)} ${request.reusedSocket}`));
  request.on('error', (error) => done(error.code));
});
server.listen(0, '127.0.0.1', async () => {
  const ca = root.cert;
  for (const options of [{ ca }, { ca }, { rejectUnauthorized: false }, {}, { ca, headers: { host: 'localhost:1' } }, { ca, headers: { host: 'other' } }]) {
    console.log(await get(options));
    await new Promise(setImmediate);
  }
  server.close();
});
