// What recorded cases cannot judge: gyre's limits, and agreement with another implementation.
import assert from 'node:assert/strict';
import { constants, generateKeyPairSync, verify } from 'node:crypto';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

test("Node verifies what gyre signs with Node's keys", async () => {
  const signers = [
    ['rsa', { modulusLength: 1024 }, {}],
    ['rsa', { modulusLength: 1024 }, { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 8 }],
    ['ec', { namedCurve: 'P-384' }, { dsaEncoding: 'ieee-p1363' }],
    ['ed25519', {}, {}],
  ].map(([type, options, scheme]) => ({ scheme, ...generateKeyPairSync(type, options) }));
  const keys = signers.map(({ scheme, privateKey }) => ({
    ...scheme,
    format: 'jwk',
    key: privateKey.export({ format: 'jwk' }),
  }));
  const { stdout } = await runScript(`
    for (const key of ${JSON.stringify(keys)})
      console.log(require('crypto').sign(null, Buffer.from('text'), key).toString('hex'));`);
  const signatures = stdout.split('\n').map((line) => Buffer.from(line, 'hex'));
  for (const [index, { scheme, publicKey: key }] of signers.entries()) {
    assert.ok(verify(null, Buffer.from('text'), { ...scheme, key }, signatures[index]));
  }
});

test('what is missing or unsafe is refused', async () => {
  const { stdout } = await runScript(`
    const crypto = require('crypto');
    const [key, iv] = [Buffer.alloc(32), Buffer.alloc(12)];
    (async () => {
      for (const call of [
        () => crypto.createCipheriv('aes-256-ccm', key, iv, { authTagLength: 8 }),
        () => crypto.generateKeyPairSync('dsa'),
        () => crypto.subtle.generateKey({ name: 'ECDH', namedCurve: 'P-256' }, true, []),
        () => crypto.createDecipheriv('chacha20-poly1305', key, iv).final(),
      ]) await Promise.resolve().then(call).catch((error) => console.log(error.message));
    })();`);
  assert.deepEqual(stdout.trimEnd().split('\n'), [
    'The cipher aes-256-ccm is not supported in gyre',
    'Generating a key of the type dsa is not supported in gyre',
    'ECDH in crypto.subtle is not supported in gyre',
    'Unsupported state or unable to authenticate data',
  ]);
});
