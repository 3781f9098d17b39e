// A negative keep-alive delay is none, an abstract name has no mode, and a promisified lookup never throws.
// @hosts node
// @order fixed
const dns = require('dns');
const net = require('net');
const lookup = require('util').promisify(dns.lookup);

const host = '127.0.0.1';
try {
  net.createServer().listen({ path: '\0name', readableAll: true });
} catch (error) {
  console.log(error.message);
}
const server = net.createServer().listen(0, host, () => {
  const { port } = server.address();
  const client = net.connect({ host, port, keepAlive: true, keepAliveInitialDelay: -5000 });
  client._handle.setKeepAlive = (isOn, seconds) => console.log(isOn, seconds);
  client.end().on('close', async () => {
    server.close();
    console.log(await lookup(host), await lookup(host, { all: true }));
    await lookup(1).catch((error) => console.log(error.code));
  });
});
