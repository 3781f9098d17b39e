// A port that a listener or a file callback makes joins the pass where that stands, and waits for the next.
// @hosts node
// @order fixed
function open(name, then = () => {}) {
  const { port1, port2 } = new MessageChannel();
  port2.on('message', () => { console.log(name); then(); }).unref();
  port1.postMessage(0);
  return port1;
}
let last;
open('first', () => { open('made by first'); setImmediate(() => last.postMessage(0)); });
last = open('last');
setImmediate(() => setImmediate(() => require('node:fs').stat(__filename, () => {
  open('made by a file callback');
  last.postMessage(0);
  setImmediate(() => { console.log('immediate'); last.postMessage(0); setImmediate(() => {}); });
})));
