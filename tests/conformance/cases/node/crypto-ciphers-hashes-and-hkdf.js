// Ciphers, hashes and HKDF give the standard's bytes, and refuse what is wrong with Node's codes.
// @hosts node
// @order fixed
const crypto = require('crypto');
const attempt = (name, call) => {
  try {
    console.log(name, call());
  } catch (error) {
    console.log(name, error.name, error.code);
  }
};
const [key, iv] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
const text = 'héllo wörld, 世界, and one more block';
for (const [name, ivSize] of [['aes-256-cbc', 16], ['aes-256-ctr', 16], ['AES-256-ECB', 0], ['aes-256-gcm', 16], ['chacha20-poly1305', 12]]) {
  const start = [name, crypto.createSecretKey(key), ivSize ? iv.subarray(0, ivSize) : null];
  const cipher = crypto.createCipheriv(...start);
  const sealed = cipher.update(text, 'utf8', 'base64') + cipher.final('base64');
  const decipher = crypto.createDecipheriv(...start);
  if (/gcm|poly/.test(name)) decipher.setAuthTag(cipher.getAuthTag());
  const opened = [...Buffer.from(sealed, 'base64')].map((byte) => decipher.update(Buffer.of(byte), null, 'utf8'));
  console.log(name, sealed, opened.join('') + decipher.final('utf8'));
}
const cbc = () => crypto.createDecipheriv('aes-256-cbc', key, iv);
const gcm = (options) => crypto.createDecipheriv('aes-256-gcm', key, iv, options);
attempt('unknown', () => crypto.createCipheriv('rot13', key, iv));
attempt('short key', () => crypto.createCipheriv('aes-256-cbc', iv, iv));
attempt('long iv', () => crypto.createCipheriv('aes-256-cbc', key, key));
attempt('part of a block', () => ((d) => d.update('abc') && d.final())(cbc()));
attempt('bad padding', () => ((d) => d.update(iv) && d.final())(cbc()));
attempt('no padding', () => ((d) => d.update(iv, null, 'hex') + d.final('hex'))(cbc().setAutoPadding(false)));
attempt('no tag', () => gcm().final());
attempt('short tag', () => gcm().setAuthTag(Buffer.alloc(8)) && 'taken');
attempt('short tag, as agreed', () => gcm({ authTagLength: 8 }).setAuthTag(Buffer.alloc(8)) && 'taken');
attempt('early tag', () => crypto.createCipheriv('aes-256-gcm', key, iv).getAuthTag());
console.log(crypto.getCiphers().includes('aes-128-gcm'), crypto.getCurves().includes('prime256v1'));

attempt('fixed size', () => crypto.createHash('sha256', { outputLength: 4 }));
attempt('copy', () => crypto.createHash('shake256', { outputLength: 2 }).copy({ outputLength: 70 }).digest('hex'));
attempt('one step', () => crypto.hash('shake128', 'abc', { outputLength: 3, outputEncoding: 'base64' }));
attempt('hmac', () => crypto.createHmac('sha1', crypto.createSecretKey('6b6579', 'hex')).digest('hex'));
attempt('hkdf', () => Buffer.from(crypto.hkdfSync('sha1', '', 'salt', 'info', 45)).toString('hex'));
attempt('long hkdf', () => crypto.hkdfSync('sha1', key, '', '', 6000));

const stream = crypto.createCipheriv('aes-256-cbc', key, iv);
stream.pipe(cbc()).setEncoding('utf8').on('data', (piece) => console.log('piece', piece));
stream.end(text);
