// A client verifies the server's chain, and then its name, and sends nothing to one that fails.
// @hosts node
// @order fixed
const tls = require('tls');
const withTlsServer = require('./support/with-tls-server');
const { root, middle, server, expired, wild, client, archive, lockedKey } = require('./support/identities.json');
const ca = root.cert;
const chained = { key: wild.key, cert: wild.cert + middle.cert };
const trials = {
  'signed by ca': [server, { ca }],
  'unknown authority': [server, {}],
  'unknown authority, sent along': [{ ...server, cert: server.cert + ca }, {}],
  'another authority': [server, { ca: [middle.cert] }],
  expired: [expired, { ca }],
  'for a client': [client, { ca }],
  'missing link': [wild, { ca, servername: 'a.wild.test' }],
  wildcard: [chained, { ca: Buffer.from(middle.cert + ca), servername: 'A.wild.test' }],
  'wildcard, too deep': [chained, { ca, servername: 'a.b.wild.test' }],
  'wrong address': [chained, { ca }],
  'partial chain': [wild, { ca: middle.cert, servername: 'a.wild.test', allowPartialTrustChain: true }],
  'own check': [server, { ca, checkServerIdentity: (name, { subject }) => new Error(`${name} ${subject.CN}`) }],
  'undefined is not false': [server, { rejectUnauthorized: undefined }],
  unchecked: [expired, { ca, rejectUnauthorized: false }],
  archive: [{ pfx: Buffer.from(archive, 'base64'), passphrase: 'secret' }, { ca }],
  'locked key': [{ cert: server.cert, key: [{ pem: lockedKey, passphrase: 'secret' }] }, { ca }],
};
(async () => {
  for (const [name, [identity, options]] of Object.entries(trials)) {
    let heard = '';
    const listener = (socket) => socket.on('data', (text) => (heard += text));
    const outcome = await withTlsServer(identity, listener, (address) => new Promise((resolve) => {
      const socket = tls.connect({ ...address, ...options }).end('secret').resume();
      socket.on('error', (error) => resolve(`${error.code} ${error.message.split(';')[0]}`));
      socket.on('close', () => resolve(`${socket.authorized} ${socket.authorizationError}`));
    }));
    console.log(`${name}: ${outcome} [${heard}]`);
  }
})();
