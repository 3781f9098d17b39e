// With requestCert, a server admits only a client whose certificate it can verify, unless told otherwise.
// @hosts node
// @order fixed
const tls = require('tls');
const withTlsServer = require('./support/with-tls-server');
const { root, server, client, localhost } = require('./support/identities.json');
const ca = root.cert;
(async () => {
  for (const maxVersion of ['TLSv1.3', 'TLSv1.2']) {
    for (const rejectUnauthorized of [undefined, false]) {
      for (const [name, identity] of Object.entries({ client, stranger: localhost, nobody: {} })) {
        const options = { ...server, ca, requestCert: true, rejectUnauthorized, maxVersion };
        const outcome = await withTlsServer(options, undefined, (address, listener) => new Promise((resolve) => {
          listener.on('tlsClientError', (error) => resolve(error.code));
          listener.on('secureConnection', (socket) => {
            resolve(`${socket.authorized} ${socket.authorizationError} ${socket.getPeerCertificate().subject?.CN}`);
            socket.end();
          });
          tls.connect({ ...address, ...identity, ca }).on('error', () => {}).resume();
        }));
        console.log(maxVersion, rejectUnauthorized, name, outcome);
      }
    }
  }
})();
