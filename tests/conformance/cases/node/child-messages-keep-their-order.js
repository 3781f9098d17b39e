// Messages keep their order, and the channel stays open until one side disconnects.
// @hosts node
// @order fixed
const { fork } = require('node:child_process');

if (process.argv[2] === 'child') {
  process.on('message', (message) => (message === 'bye' ? process.disconnect() : process.send({ echo: message })));
} else {
  const child = fork(__filename, ['child']);
  for (const message of [1, 'é\n', [null]]) child.send(message);
  child.on('message', (message) => {
    console.log(JSON.stringify(message));
    if (Array.isArray(message.echo)) child.send('bye');
  });
  child.on('disconnect', () => console.log('disconnect', child.connected));
}
