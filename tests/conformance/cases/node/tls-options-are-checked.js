// Bad settings are refused by name, but a stored session that cannot be read is passed over.
// @hosts node
// @order fixed
const tls = require('tls');

const calls = [
  () => tls.createSecureContext({ sigalgs: '' }),
  () => tls.createSecureContext({ secureOptions: 'all' }),
  () => tls.createSecureContext({ ecdhCurve: '' }),
  () => tls.getCACertificates('other'),
  () => tls.getCACertificates(1),
  () => new tls.TLSSocket().setServername(''),
  ...[undefined, Buffer.from('spoilt'), 1].map((session) => () => new tls.TLSSocket().setSession(session)),
];
for (const call of calls) {
  try {
    call();
    console.log('accepted');
  } catch ({ code, message }) {
    console.log(code, message);
  }
}
