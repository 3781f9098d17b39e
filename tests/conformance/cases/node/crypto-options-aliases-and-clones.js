// Options that contradict or misname something are refused. A CryptoKey can be cloned.
// @hosts node
// @order fixed
const crypto = require('crypto');

for (const call of [
  () => crypto.hash('sha1', 'text', 5),
  () => crypto.hash('sha1', 'text', 'base65'),
  () => crypto.randomUUID(1),
  () => crypto.randomUUID({ disableEntropyCache: 'yes' }),
  () => crypto.scryptSync('word', 'salt', 8, { N: 4, cost: 16 }),
  () => crypto.pseudoRandomBytes(3).length,
]) {
  try {
    console.log(call());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

(async () => {
  const { subtle } = crypto;
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = structuredClone(await subtle.importKey('raw', Buffer.alloc(32), algorithm, false, ['sign']));
  console.log(key.type, key.extractable, key.usages, key.algorithm.hash.name);
  console.log(Buffer.from(await subtle.sign('HMAC', key, Buffer.from('text'))).toString('hex'));
})();
