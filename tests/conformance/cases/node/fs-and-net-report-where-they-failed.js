// A rejected call names who awaited it, a dangling link is no folder, and a taken local port fails the bind.
// @hosts node
// @order fixed
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const { tmpdir } = require('os');

async function main() {
  const folder = fs.mkdtempSync(`${tmpdir()}/gyre-`);
  async function caller() {
    await fs.promises.access(`${folder}/missing`);
  }
  await caller().catch((error) => console.log(error.code, error.stack.includes('at async caller')));

  fs.symlinkSync('missing', `${folder}/link`);
  try {
    fs.mkdirSync(`${folder}/link/inner`, { recursive: true });
  } catch (error) {
    console.log(error.code);
  }
  fs.rmSync(folder, { recursive: true });
  console.log(new File([], 'name', { lastModified: null }).lastModified);

  const { connect } = net.Socket.prototype;
  net.Socket.prototype.connect = function (...args) {
    console.log(args.length, args[0][0].host, args[0][1]);
    return connect.apply(this, args);
  };
  const host = '127.0.0.1';
  const server = net.createServer().listen(0, host);
  await once(server, 'listening');
  const { port } = server.address();
  const [error] = await once(net.connect({ host, port, localAddress: host, localPort: port }), 'error');
  console.log(error.code, error.syscall);
  server.close();
}
main();
