// A port that keeps itself busy gives way after 1000 messages, or after all that were waiting.
// @hosts node
// @order fixed
const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => { if (++count >= 1500) port1.postMessage(0); });
for (let i = 0; i < 1500; i++) port1.postMessage(0);
setImmediate(function report() {
  console.log(count);
  if (count < 3000) setImmediate(report); else port2.close();
});
