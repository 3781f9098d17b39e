// The code of the error that each bad argument of net gives.
// @hosts node
// @order fixed
const net = require('net');
const outcome = (run) => { try { const made = run(); made?.on?.('error', () => {}); made?.destroy?.(); made?.close?.(); return 'ok'; } catch (error) { return error.code?.replace('ERR_', '') ?? error.name; } };
const row = (name, values, run) => console.log(name, values.map((value) => outcome(() => run(value))).join(' '));
const values = [null, true, 0, -1, 'text', {}];
for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode', 'keepAliveInitialDelay', 'blockList', 'signal'])
  row(`Socket ${name}`, values, (value) => new net.Socket({ [name]: value }));
row('Socket fd', [-1, 'text', 1.5], (fd) => new net.Socket({ fd }));
for (const name of ['keepAliveInitialDelay', 'highWaterMark', 'blockList'])
  row(`Server ${name}`, values, (value) => new net.Server({ [name]: value }));
console.log(new net.Server().highWaterMark, new net.Server({ highWaterMark: -1 }).highWaterMark, new net.Server({ keepAliveInitialDelay: 2500 }).keepAliveInitialDelay);
// The lookup never answers, so nothing is connected to.
for (const name of ['port', 'host', 'autoSelectFamily', 'autoSelectFamilyAttemptTimeout', 'localAddress', 'localPort'])
  row(`connect ${name}`, values, (value) => net.connect({ port: 1, lookup() {}, [name]: value }));
row('connect host', ['a\0b', ['a']], (host) => net.connect({ port: 1, lookup() {}, host }));
row('connect path', [{}, 1], (path) => net.connect({ path }));
row('connect lookup', ['text', {}], (lookup) => net.connect({ port: 1, lookup }));
row('listen', [true, false, -1, 65536, {}, { port: true }, { path: -1 }, { fd: -1 }, { host: 'localhost' }, { port: 0, signal: 'text' }, { port: 0, signal: null }, { path: '\0name', readableAll: true }],
  (options) => net.createServer().listen(options));
row('setTimeout', [-1, NaN, 'text', undefined], (value) => new net.Socket().setTimeout(value));
row('write', [null, undefined, 1, {}], (value) => new net.Socket().write(value));
row('SocketAddress', [null, { family: 'other' }, { address: 1 }, { address: 'text' }, { port: -1 }, { flowlabel: -1 }], (options) => new net.SocketAddress(options));
console.log(JSON.stringify([new net.SocketAddress(), new net.SocketAddress({ family: 'IPv6', flowlabel: 1 }), ...['1.2.3.4:80', '[1:0::1]:9', '0x7f.1', 'name:1'].map(net.SocketAddress.parse)]));
const list = new net.BlockList();
list.addAddress(new net.SocketAddress({ address: '1.2.3.4' }));
list.addSubnet('8::', 64, 'ipv6');
list.addRange('10.0.0.1', '10.0.0.9');
const copy = new net.BlockList();
copy.fromJSON(JSON.stringify(list));
console.log(copy.rules.sort(), copy.check('10.0.0.5'), copy.check(new net.SocketAddress({ address: '8::1', family: 'ipv6' })));
for (const family of [4, 100]) net.connect({ port: 1, autoSelectFamily: false, lookup: (host, options, done) => done(null, family === 4 ? 'text' : '127.0.0.1', family) })
  .on('error', (error) => console.log(error.code, error.message));
console.log(net.Socket.prototype.bytesWritten, net.isIP('fe80::1%eth0'), net.isIP('fe80::1%eth0@1'));
