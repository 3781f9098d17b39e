// Each attempt to connect is told to the socket's listeners, and each socket to diagnostics_channel.
// @hosts node
// @order fixed
const { subscribe } = require('diagnostics_channel');
const dns = require('dns');
const { once } = require('events');
const net = require('net');

const seen = {};
const stages = ['asyncStart', 'asyncEnd', 'error'].map((stage) => `tracing:net.server.listen:${stage}`);
for (const name of ['net.client.socket', 'net.server.socket', ...stages]) {
  subscribe(name, (message) => (seen[name] = Object.keys(message)));
}

async function dial(options, ...answer) {
  const lookup = (host, query, callback) => {
    console.log('asked', query.family, query.all);
    process.nextTick(callback, null, ...answer);
  };
  const socket = net.connect({ host: 'name.invalid', lookup, ...options }).resume();
  for (const event of ['connectionAttempt', 'connectionAttemptFailed', 'connect', 'error']) {
    socket.on(event, (first) => console.log(event, first?.code ?? first));
  }
  await new Promise((resolve) => socket.on('close', resolve));
}

async function main() {
  const server = net.createServer((socket) => socket.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(net.createServer().listen(port, '127.0.0.1'), 'error');

  const blockList = new net.BlockList();
  blockList.addAddress('127.0.0.2');
  const both = ['127.0.0.2', '127.0.0.1'].map((address) => ({ address, family: 4 }));
  await dial({ port, blockList }, both);
  await dial({ port, blockList }, both.slice(0, 1));
  await dial({ port, family: 'IPv4' }, '127.0.0.1', 4);
  await dial({ port, family: 4 }, ['127.0.0.1'], 4);
  server.close();
  for (const name of Object.keys(seen).sort()) console.log(name, seen[name]);

  const calls = [
    ...['', '12'].map((path) => () => net.createServer().listen({ path })),
    ...[20, { hints: '1' }, { all: 1 }, { verbatim: 1 }].map((options) => () => dns.promises.lookup('127.0.0.1', options)),
  ];
  for (const call of calls) {
    try {
      call();
    } catch (error) {
      console.log(error.message);
    }
  }
  console.log(['fe80::1%eth0', 'fe80::1%', 'fe80::1%a_b'].map(net.isIP), net.Socket.prototype.remoteAddress);
}
main();
