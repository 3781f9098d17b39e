// Digests give known values, and work with a callback is answered after the ticks, by the pool.
// @hosts node
// @order fixed
const crypto = require('node:crypto');
const { Readable } = require('node:stream');

const hash = crypto.createHash('sha256').update('a');
console.log(hash.copy().digest('hex'), hash.update('62', 'hex').digest('base64'));
console.log(crypto.createHmac('sha1', '').update('a').digest('hex'), crypto.hash('md5', 'a'));
console.log(crypto.scryptSync('secret', 'salt', 8, { N: 16 }));
console.log(crypto.timingSafeEqual(Buffer.of(1), Buffer.of(2)), crypto.randomInt(5, 6));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab]/.test(crypto.randomUUID()));

crypto.pbkdf2('secret', '', 2, 8, 'sha1', (error, key) => {
  console.log('pbkdf2', error, key);
  crypto.randomBytes(4, (_, bytes) => {
    console.log('random', bytes.length);
    Readable.from(['a', 'b']).pipe(crypto.createHash('md5')).on('data', console.log);
  });
  process.nextTick(() => console.log('tick'));
});
