// Of all that one poll finds, a signal is heard last: after file results and after messages.
// @hosts node
// @order timed
const fs = require('node:fs');

const { port1, port2 } = new MessageChannel();
process.once('SIGUSR2', () => console.log('signal'));
port1.once('message', () => console.log('message'));
process.kill(process.pid, 'SIGUSR2');
fs.stat(__filename, () => console.log('file'));
port2.postMessage(null);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 100; Date.now() < end; );
