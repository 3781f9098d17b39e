// A port finishes its batch, and closes in the close phase; its peer closes in the next turn's.
// @hosts node
// @order fixed
const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('peer closed', port1.hasRef()));
port2.on('message', (n) => {
  console.log('message', n);
  port2.close(() => console.log('closed', n));
});
port1.postMessage(1);
port1.postMessage(2);
let turn = 0;
setImmediate(function next() {
  console.log('immediate', ++turn);
  if (turn < 3) setImmediate(next);
});
