// File results and ports share one pass of the poll phase, and the ports come last.
// @hosts node
// @order fixed
const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
require('node:fs').stat(__filename, () => {
  setImmediate(() => console.log('immediate'));
  port1.postMessage(0);
});
