// A transferred port's old object closes, and the new one has its messages.
// @hosts node
// @order fixed
const { markAsUntransferable, isMarkedAsUntransferable, receiveMessageOnPort } = require('node:worker_threads');
const [carrier, cargo] = [new MessageChannel(), new MessageChannel()];
cargo.port1.postMessage('waiting');
cargo.port2.on('close', () => console.log('old object closed'));
carrier.port1.postMessage({ port: cargo.port2 }, { transfer: [cargo.port2] });
carrier.port2.once('message', ({ port }) => {
  console.log('arrived', port instanceof MessagePort, receiveMessageOnPort(port).message, receiveMessageOnPort(port));
  port.on('close', () => console.log('new object closed'));
  cargo.port1.close();
});
const pinned = new ArrayBuffer(1);
markAsUntransferable(pinned);
try { carrier.port1.postMessage(0, [pinned]); } catch (error) { console.log(error.name, isMarkedAsUntransferable(pinned)); }
setImmediate(() => setImmediate(() => console.log('second immediate')));
