// Bad options throw, and a peer that does not speak TLS gives an error, each with its code.
// @hosts node
// @order fixed
const { once } = require('events');
const https = require('https');
const net = require('net');
const tls = require('tls');
const withTlsServer = require('./support/with-tls-server');
const { server: identity, client, lockedKey } = require('./support/identities.json');
for (const options of [{ cert: 'text' }, { key: 1 }, { cert: identity.cert, key: client.key }, { key: lockedKey, passphrase: 1 },
  { ciphers: 'NONE' }, { minVersion: 'TLSv9' }, { secureProtocol: 'TLSv1_2_method', maxVersion: 'TLSv1.2' }, { secureProtocol: 'x' }]) {
  try { tls.createSecureContext(options); } catch (error) { console.log(Object.keys(options).join(), error.name, error.code); }
}
for (const [name, subjectaltname] of [['a.b.c', 'DNS:*.b.c'], ['b.c', 'DNS:*.c'], ['ab.c.d', 'DNS:a*.c.d'], ['a.b.c', 'DNS:a.*.c'],
  ['xn--a.b.c', 'DNS:xn--*.b.c'], ['name.', 'URI:name'], ['name', 'DNS:other'], ['1.2.3.4', 'DNS:1.2.3.4'], ['b', 'DNS:"a\\u002c DNS:b"']]) {
  console.log(name, tls.checkServerIdentity(name, { subject: { CN: 'name' }, subjectaltname })?.reason);
}
const codeOf = (emitter, event = 'error') => new Promise((resolve) => emitter.on(event, ({ code }) => resolve(code)));
(async () => {
  for (const reply of ['HTTP/1.1 400 Bad Request\r\n\r\n', '']) {
    const server = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(reply)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address();
    const fetched = await fetch(`https://127.0.0.1:${port}`).catch(({ cause }) => cause.code);
    console.log(await codeOf(tls.connect(port, '127.0.0.1')), await codeOf(https.get({ port, host: '127.0.0.1' })), fetched);
    server.close();
  }
  await withTlsServer(identity, undefined, async (address, server) => {
    for (const text of ['GET / HTTP/1.1\r\n\r\n', '']) {
      net.connect(address).on('error', () => {}).end(text).resume();
      console.log(await codeOf(server, 'tlsClientError'));
    }
    console.log(await fetch(`https://127.0.0.1:${address.port}`).catch(({ cause }) => cause.code));
  });
})();
