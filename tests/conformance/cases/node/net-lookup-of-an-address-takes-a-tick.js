// dns.lookup answers for an IP address from a tick, and for a name from the poll phase.
// @hosts node
// @order fixed
const dns = require('node:dns');

dns.lookup('localhost', 4, (error, address, family) => console.log('name', address, family));
Promise.resolve().then(() => console.log('reaction'));
dns.lookup('::1', (error, address, family) => console.log('address', address, family));
