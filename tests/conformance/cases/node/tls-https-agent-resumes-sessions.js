// An agent resumes a session only with the trust that made it, and passes on its sockets' keys.
// @hosts node
// @order fixed
const https = require('https');
const { text } = require('stream/consumers');
const { root, server: identity, archive } = require('./support/identities.json');
const server = https.createServer(identity, ({ socket }, response) => response.end(`resumed: ${socket.isSessionReused()}`));
const get = (agent, options) => new Promise((done) => {
  const request = https.get({ host: '127.0.0.1', port: server.address().port, ca: root.cert, agent, ...options });
  request.on('response', (response) => done(text(response))).on('error', (error) => done(error.code ?? error.message));
});
server.listen(0, '127.0.0.1', async () => {
  const agent = new https.Agent();
  const checkServerIdentity = () => new Error('refused');
  for (const options of [{}, {}, { ca: undefined }, { checkServerIdentity }]) console.log(await get(agent, options));

  const forgetful = new https.Agent({ maxCachedSessions: 0 });
  let keys = 0;
  forgetful.on('keylog', (line, socket) => (keys += socket.encrypted));
  console.log(await get(forgetful), await get(forgetful), keys);
  console.log(agent.maxCachedSessions, agent.getName({ host: 'a', servername: 'a' }), agent.getName({ host: 'a', servername: 'b' }));
  const nameWith = (passphrase) => agent.getName({ pfx: [{ buf: Buffer.from(archive, 'base64'), passphrase }] });
  console.log(nameWith('secret') === nameWith('secret'), nameWith('secret') === nameWith('wrong'));

  const socket = agent.createConnection(server.address().port, '127.0.0.1', { port: 1, ca: root.cert });
  socket.on('secureConnect', () => {
    console.log('the port among the arguments counts');
    socket.destroy();
    server.close();
  });
});
