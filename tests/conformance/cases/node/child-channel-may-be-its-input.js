// A child whose channel is descriptor 0 still has a `process.stdin`. When the parent disconnects,
// the child's own `disconnect` method is called, which packages wrap.
// @hosts node
// @order fixed
if (process.send) {
  const { disconnect } = process;
  process.disconnect = () => {
    console.log('wrapped');
    disconnect.call(process);
  };
  process.on('disconnect', () => console.log('disconnected'));
  process.send(process.stdin.fd);
} else {
  const stdio = ['ipc', 'pipe', 'inherit'];
  const child = require('child_process').spawn(process.execPath, [__filename], { stdio });
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  child.on('message', (fd) => {
    child.on('close', (code) => console.log(output, fd, code));
    child.disconnect();
  });
}
