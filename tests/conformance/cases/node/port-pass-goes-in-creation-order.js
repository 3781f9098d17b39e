// One poll drains the ports in the order they were made; a port that it has passed waits for the next.
// @hosts node
// @order fixed
const [early, late] = [new MessageChannel(), new MessageChannel()];
const post = (channel, text) => channel.port1.postMessage(text);
for (const [name, { port2 }] of Object.entries({ early, late })) {
  port2.on('message', (text) => {
    console.log(`${name}: ${text}`);
    if (text !== 'first') return;
    setImmediate(() => console.log(`immediate of ${name}`));
    post(early, `from ${name}`);
    post(late, `from ${name}`);
  });
  port2.unref();
}
post(late, 'first');
post(early, 'first');
setImmediate(() => setImmediate(() => console.log('end')));
