// SNI, ALPN, versions, ciphers and resumption, and what a socket then tells of them.
// @hosts node
// @order fixed
const { once } = require('events');
const tls = require('tls');
const withTlsServer = require('./support/with-tls-server');
const { root, middle, server, wild } = require('./support/identities.json');
const chained = { key: wild.key, cert: wild.cert + middle.cert };
const answer = (socket) => socket.end(`${socket.servername} ${socket.alpnProtocol} ${socket.isSessionReused()}`);
const visit = (address, options, show = () => '') => new Promise((resolve) => {
  let text = '';
  const socket = tls.connect({ ...address, ca: root.cert, ...options }, () => (text = `${show(socket)} | `));
  socket.on('data', (piece) => (text += piece)).on('close', () => resolve(text));
  socket.on('error', (error) => resolve(error.code));
});
const nameOf = (socket) => socket.getPeerCertificate().subject.CN;
(async () => {
  await withTlsServer({ ...server, ALPNProtocols: ['b', 'a'], minVersion: 'TLSv1.2' }, answer, async (address, listener) => {
    listener.addContext('*.wild.test', chained);
    console.log(await visit(address, {}, (s) => [nameOf(s), s.alpnProtocol, s.servername, s.getProtocol(), s.getCipher().name]));
    console.log(await visit(address, { servername: 'a.wild.test', ALPNProtocols: ['a', 'b'] }, (s) => [nameOf(s), s.alpnProtocol, s.servername]));
    console.log(await visit(address, { ALPNProtocols: ['c'] }));
    console.log(await visit(address, { maxVersion: 'TLSv1.2' }, (s) => JSON.stringify(s.getCipher())));
    console.log(await visit(address, { ciphers: 'TLS_AES_128_GCM_SHA256' }, (s) => s.getCipher().name));
    for (const maxVersion of ['TLSv1.3', 'TLSv1.2']) {
      const [session] = await once(tls.connect({ ...address, ca: root.cert, maxVersion }).resume(), 'session');
      console.log(await visit(address, { session, maxVersion }, (s) => [s.isSessionReused(), s.authorized]));
    }
    console.log(await visit(address, { servername: 'a.wild.test' }, (socket) => {
      const { subject, issuer, subjectaltname, issuerCertificate, ...rest } = socket.getPeerCertificate(true);
      const top = issuerCertificate.issuerCertificate;
      const { ca, bits, nistCurve, pubkey, serialNumber, fingerprint } = rest;
      return JSON.stringify([subject, issuer, subjectaltname, Object.keys(rest).join(), ca, bits, nistCurve, pubkey.length,
        serialNumber, fingerprint.length, top.subject.CN, top.ca, top.issuerCertificate === top]);
    }));
  });
  const SNICallback = (name, done) =>
    setTimeout(() => (name === 'localhost' ? done(new Error('unknown')) : done(null, tls.createSecureContext(chained))));
  await withTlsServer({ SNICallback, minVersion: 'TLSv1.3' }, answer, async (address, listener) => {
    listener.once('tlsClientError', (error) => console.log('server:', error.message));
    console.log(await visit(address, { servername: 'b.wild.test' }, nameOf));
    console.log(await visit(address, { servername: 'localhost' }));
    console.log(await visit(address, { maxVersion: 'TLSv1.2' }));
  });
})();
