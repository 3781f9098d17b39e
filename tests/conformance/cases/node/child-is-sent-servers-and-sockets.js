// A server that is sent goes on listening in the child. Messages wait behind a handle, and a socket
// that has closed leaves only its message.
// @hosts node
// @order fixed
const { fork } = require('child_process');
const net = require('net');

if (process.send) {
  const seen = [];
  process.on('message', (message, handle) => {
    seen.push(`${message} ${handle instanceof net.Server ? 'server' : handle}`);
    handle?.on('connection', (socket) => {
      socket.end(seen.join(', '));
      handle.close();
    });
    if (message === 'last') process.send('ready');
  });
} else {
  const child = fork(__filename);
  const server = net.createServer().listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    console.log(child.send('first', server), child.send('second'), child.send('third'));
    child.send('last', new net.Socket(), () => server.close());
    try {
      child.send('no handle', {});
    } catch (error) {
      console.log(error.code);
    }
    child.on('message', () => {
      const client = net.connect(port, '127.0.0.1');
      client.on('data', (text) => console.log(`${text}`)).on('close', () => child.disconnect());
    });
  });
  child.on('exit', (code) => console.log('exit', code));
}
