// Each kind of key signs, verifies, and survives PEM, DER and JWK; callbacks keep their async scope.
// @hosts node
// @order fixed
const crypto = require('crypto');
const { promisify, types, isDeepStrictEqual } = require('util');
const attempt = (name, call) => {
  try {
    console.log(name, call());
  } catch (error) {
    console.log(name, error.name, error.code);
  }
};
const data = Buffer.from('message');
const kinds = [
  ['rsa', { modulusLength: 1024 }, 'pkcs1', { padding: crypto.constants.RSA_PKCS1_PSS_PADDING, saltLength: -1 }],
  ['rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256' }, 'pkcs8', {}],
  ['ec', { namedCurve: 'P-521' }, 'sec1', { dsaEncoding: 'ieee-p1363' }],
  ['ed25519', {}, 'pkcs8', {}],
];
for (const [kind, options, type, scheme] of kinds) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(kind, options);
  console.log(privateKey.type, publicKey.asymmetricKeyType, JSON.stringify(publicKey.asymmetricKeyDetails, (_, v) => (typeof v === 'bigint' ? Number(v) : v)));
  const digest = kind === 'ed25519' ? null : 'RSA-SHA256';
  const signature = crypto.sign(digest, data, { key: privateKey, ...scheme });
  console.log(signature.length, [data, data.subarray(1)].map((bytes) => crypto.verify(digest, bytes, { key: publicKey, ...scheme }, signature)));
  attempt('stream', () => crypto.createVerify('sha256').update(data).verify(publicKey, crypto.createSign('sha256').update(data).sign(privateKey, 'hex'), 'hex'));

  const locked = { cipher: 'aes-128-cbc', passphrase: 'phrase' };
  for (const form of [{ format: 'pem', type }, { format: 'der', type }, { format: 'pem', type, ...locked }, { format: 'der', type: 'pkcs8', ...locked }, { format: 'jwk' }]) {
    attempt(form.format, () => {
      const key = privateKey.export(form);
      const again = crypto.createPrivateKey({ key, ...form });
      const shape = form.format === 'pem' ? key.split('\n')[0].replace(/-|BEGIN /g, '') : form.format === 'jwk' && Object.keys(key).join();
      return [shape, crypto.verify(null, data, publicKey, crypto.sign(null, data, again)), crypto.createPublicKey({ key, ...form }).equals(publicKey)].join(' ');
    });
  }
  for (const form of [{ format: 'pem', type: 'spki' }, { format: 'der', type: 'spki' }, { format: 'pem', type: 'pkcs1' }, { format: 'der', type: 'pkcs1' }, { format: 'jwk' }]) {
    attempt('public', () => crypto.createPublicKey({ key: publicKey.export(form), ...form }).equals(publicKey));
  }
  attempt('public to sign', () => crypto.sign(null, data, publicKey));
  attempt('half', () => crypto.createPublicKey(privateKey).export({ format: 'pem', type: 'pkcs8' }));
}
attempt('no key', () => crypto.createPrivateKey('text'));
attempt('no public key', () => crypto.createPublicKey('text'));
attempt('no curve', () => crypto.generateKeyPairSync('ec', { namedCurve: 'oval' }));
attempt('off the curve', () => crypto.createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x: 'B'.repeat(43), y: 'C'.repeat(43) } }));
const [a, b] = ['a', 'b'].map((text) => crypto.createSecretKey(text));
console.log(a.export({ format: 'jwk' }), types.isKeyObject(a), a.equals(b), isDeepStrictEqual(a, b), isDeepStrictEqual(a, crypto.createSecretKey('a')));

const storage = new (require('async_hooks').AsyncLocalStorage)();
const inScope = (name, ...args) =>
  new Promise((resolve) => storage.run(name, crypto[name], ...args, (error, result) => resolve(result, console.log(storage.getStore(), error))));
(async () => {
  const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)('ed25519');
  console.log(await inScope('verify', null, data, publicKey, await inScope('sign', null, data, privateKey)));
  await inScope('generateKeyPair', 'ed25519');
  console.log((await inScope('generateKey', 'aes', { length: 128 })).symmetricKeySize);
  await inScope('hkdf', 'sha1', 'key', '', '', 1);
  await inScope('pbkdf2', 'key', '', 1, 1, 'sha1');
  await inScope('scrypt', 'key', '', 1, { N: 2 });
  await inScope('randomBytes', 1);
})();
