// The first 'message' listener references a port and the last one's removal undoes it; an unreferenced port's messages can be lost.
// @hosts node
// @order fixed
const { port1, port2 } = new MessageChannel();
const listener = (value) => console.log('heard', value);
console.log(port2.hasRef(), port2.on('message', listener).hasRef(), port2.off('message', listener).hasRef());
port2.onmessage = (event) => console.log(event.constructor.name, event.data, event.ports.length, event.target === port2);
console.log(port2.hasRef(), port2.listenerCount('message'), process.getActiveResourcesInfo().includes('MessagePort'));
port2.addEventListener('custom', (event) => console.log('detail', event.detail));
console.log(port2.emit('custom', 7), port2.emit('other'));
port2.once('message', listener);
port1.postMessage('one');
setImmediate(() => {
  port1.postMessage('lost');
  port2.unref();
});
