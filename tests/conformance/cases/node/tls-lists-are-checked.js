// Lists of protocols, of ciphers and of keys must be well formed.
// @hosts node
// @order fixed
const tls = require('tls');
const { server: { key, cert } } = require('./support/identities.json');

const choices = {
  'an empty protocol': { ALPNProtocols: ['h2', ''] },
  'a protocol that is cut short': { ALPNProtocols: Buffer.of(2, 104, 50, 3, 104) },
  'a protocol of no bytes': { ALPNProtocols: Buffer.of(0) },
  'a long protocol': { ALPNProtocols: ['x'.repeat(256)] },
  'no protocols': { ALPNProtocols: [] },
  'no ciphers': { ciphers: '::' },
  'a key in an object': { key: { pem: key } },
  'the same in a list': { key: [{ pem: key }] },
  'a number for dhparam': { dhparam: 5 },
  'nonsense for dhparam': { dhparam: 'nonsense' },
};
for (const [label, options] of Object.entries(choices)) {
  try {
    tls.createServer({ key, cert, ...options });
    console.log(`${label}: taken`);
  } catch (error) {
    console.log(`${label}:`, error.code);
  }
}
