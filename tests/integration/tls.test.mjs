// Node and gyre talk TLS to each other, both ways, on loopback.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { identitiesFile } from '../conformance/cases/node/support/make-identity.mjs';
import { runScript, scratchFolder, startGyre } from '../support/gyre.mjs';

const serveWebSockets = createRequire(import.meta.url)(
  '../conformance/cases/node/support/websocket-server.js',
);
const { root, server: identity, client } = JSON.parse(readFileSync(identitiesFile, 'utf8'));
const LARGE = 4 << 20;

const server = createServer(
  { ...identity, ca: root.cert, requestCert: true, rejectUnauthorized: false },
  (incoming, response) => {
    const { authorized, servername, alpnProtocol } = incoming.socket;
    incoming.pipe(response.setHeader('x-seen', `${authorized} ${servername} ${alpnProtocol}`));
  },
);
await once(serveWebSockets(server).listen(0, '127.0.0.1'), 'listening');
after(() => {
  server.close();
  server.closeAllConnections();
});
const origin = `https://localhost:${server.address().port}`;

async function outputOf(script, options) {
  const { stdout, stderr, code } = await runScript(script, options);
  assert.equal(code, 0, stderr);
  return stdout.trimEnd();
}

function trustingRoot(t) {
  const folder = scratchFolder(t, { 'root.pem': root.cert });
  return { NODE_EXTRA_CA_CERTS: join(folder, 'root.pem') };
}

for (const maxVersion of ['TLSv1.3', 'TLSv1.2']) {
  test(`${maxVersion}: gyre is Node's client`, async () => {
    const options = { ...client, ca: root.cert, maxVersion, method: 'POST' };
    const output = await outputOf(`
      const body = require('crypto').randomBytes(${LARGE});
      require('https').request('${origin}', ${JSON.stringify(options)}, async (response) => {
        console.log(response.socket.getProtocol(), response.headers['x-seen']);
        console.log(body.equals(await require('stream/consumers').buffer(response)));
      }).end(body);`);
    assert.equal(output, `${maxVersion} true localhost false\ntrue`);
  });

  test(`${maxVersion}: gyre is Node's server`, async () => {
    const options = { ...identity, ca: root.cert, requestCert: true };
    const script = `
      const server = require('https').createServer(${JSON.stringify(options)}, (request, response) => {
        server.close();
        request.pipe(response.setHeader('x-seen', request.socket.getPeerCertificate().subject.CN));
      }).listen(0, '127.0.0.1', () => console.log(server.address().port));`;
    const child = startGyre(['-e', script]);
    const port = Number(await once(child.stdout, 'data'));
    const body = Buffer.alloc(LARGE, 'some text');
    const settings = { ...client, ca: root.cert, maxVersion, method: 'POST', agent: false };
    const outgoing = request(`https://127.0.0.1:${port}`, settings).end(body);
    const [response] = await once(outgoing, 'response');
    assert.equal(response.socket.getProtocol(), maxVersion);
    assert.equal(response.headers['x-seen'], 'client');
    assert.ok(body.equals(await buffer(response)));
    const { stderr, code } = await child.result;
    assert.deepEqual({ stderr, code }, { stderr: '', code: 0 });
  });
}

const FETCH = `fetch('${origin}', { method: 'POST', body: new Uint8Array(${LARGE}) }).then(
  async (response) => console.log(response.headers.get('x-seen'), (await response.bytes()).length),
  ({ cause }) => console.log(cause.code));`;
const FETCHED = `false localhost http/1.1 ${LARGE}`;

for (const host of ['node', 'browser']) {
  const args = ['--host', host];

  test(`${host}: fetch trusts an authority only if it is told to`, async (t) => {
    assert.equal(await outputOf(FETCH, { args }), 'SELF_SIGNED_CERT_IN_CHAIN');
    assert.equal(await outputOf(FETCH, { args, env: trustingRoot(t) }), FETCHED);
  });

  test(`${host}: a WebSocket runs over TLS`, async (t) => {
    const script = `
      const socket = new WebSocket('${origin.replace('https', 'wss')}/echo');
      socket.onopen = () => socket.send('a'.repeat(100000));
      socket.onmessage = ({ data }) => socket.close(3000, data.length);
      socket.onclose = ({ wasClean, code, reason }) => console.log(wasClean, code, reason);`;
    assert.equal(await outputOf(script, { args, env: trustingRoot(t) }), 'true 3000 100000');
  });
}

test('the extra authorities count for tls, unless `ca` replaces them', async (t) => {
  const script = `
    const tls = require('tls');
    const visit = (options) => new Promise((resolve) => {
      const socket = tls.connect(${server.address().port}, '127.0.0.1', options, () => resolve(socket.destroy().authorized));
      socket.on('error', ({ code }) => resolve(code));
    });
    Promise.all([visit({}), visit({ ca: [] })])
      .then((results) => console.log(...results, tls.getCACertificates('extra').length));`;
  assert.equal(
    await outputOf(script, { env: trustingRoot(t) }),
    'true SELF_SIGNED_CERT_IN_CHAIN 1',
  );
});

test('a file of authorities that cannot be read is named', async () => {
  const { stdout, stderr } = await runScript(FETCH, { env: { NODE_EXTRA_CA_CERTS: 'none.pem' } });
  assert.equal(stdout, 'SELF_SIGNED_CERT_IN_CHAIN\n');
  assert.match(stderr, /^Warning: Ignoring extra certs from `none.pem`/);
});

test('NODE_TLS_REJECT_UNAUTHORIZED=0 turns the check off, with a warning', async () => {
  const { stdout, stderr } = await runScript(FETCH, { env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } });
  assert.equal(stdout, `${FETCHED}\n`);
  assert.match(stderr, /insecure by disabling certificate verification/);
});

test('a server uses the group of its dhparam', async (t) => {
  const openssl = (command) => `${execFileSync('openssl', command.split(' '), { stdio: 'pipe' })}`;
  if (!/\bDHE-RSA/.test(openssl('ciphers'))) return t.skip('this OpenSSL has no DHE');
  const pair = openssl('req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=localhost');
  const dhparam = openssl('genpkey -genparam -algorithm DH -pkeyopt group:ffdhe3072');
  const ciphers = 'DHE-RSA-AES128-GCM-SHA256';
  const options = { key: pair, cert: pair, dhparam, ciphers, maxVersion: 'TLSv1.2' };
  const output = await outputOf(`
    const tls = require('tls');
    const server = tls.createServer(${JSON.stringify(options)}, (socket) => socket.end());
    server.listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      const socket = tls.connect({ host: '127.0.0.1', port, rejectUnauthorized: false }, () => {
        console.log(socket.getEphemeralKeyInfo().size);
        server.close();
      }).resume();
    });`);
  assert.equal(output, '3072');
});

test('an agent resumes no session once the default authorities have changed', async (t) => {
  const script = `
    const https = require('https');
    const agent = new https.Agent();
    const get = () => new Promise((done) => https
      .get('${origin}', { agent }, (response) => {
        const isResumed = response.socket.isSessionReused();
        response.resume().on('end', () => done(isResumed));
      })
      .on('error', (error) => done(error.code)));
    (async () => {
      console.log(await get(), await get());
      require('tls').setDefaultCACertificates([]);
      console.log(await get());
    })();`;
  const output = await outputOf(script, { env: trustingRoot(t) });
  assert.match(output, /^false true\n(SELF_SIGNED|UNABLE_TO)/);
});
