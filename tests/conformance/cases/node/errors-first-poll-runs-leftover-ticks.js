// Ticks that an error has left behind run ahead of a message in the first poll, and behind one in any later poll.
// @hosts node
// @order fixed
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
function leaveATick(when) {
  process.nextTick(() => { throw new Error(when); });
  process.nextTick(() => console.log('leftover tick'));
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => {
    console.log('message');
    if (when === 'at the start') setTimeout(leaveATick, 20, 'later');
  });
  port2.postMessage(0);
}
leaveATick('at the start');
