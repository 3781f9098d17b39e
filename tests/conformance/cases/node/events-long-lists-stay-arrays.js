// However many listeners come and go, `_events` shows an array of them, and a leak is warned of once.
// @hosts node
// @order fixed
const EventEmitter = require('events');

process.removeAllListeners('warning').on('warning', ({ count }) => console.log('warned', count));
const emitter = new EventEmitter().setMaxListeners(50);
let heard = [];
const listeners = Array.from({ length: 60 }, (_, n) => () => heard.push(n));
const show = () => {
  heard = [];
  const count = emitter.listenerCount('x');
  const { length } = emitter._events.x ?? [];
  emitter.emit('x');
  console.log(count, length, heard.join());
};

listeners.slice(0, 40).forEach((listener, n) => emitter[n % 5 ? 'on' : 'once']('x', listener));
emitter.off('x', listeners[3]).off('x', listeners[5]).off('x', listeners[59]);
for (const listener of listeners.slice(40)) emitter.on('x', listener);
emitter.once('x', listeners[1]).off('x', listeners[1]).off('x', listeners[2]);
emitter.prependListener('x', listeners[3]).off('x', listeners[4]);
show();
show();
for (const listener of listeners.slice(6, 56)) emitter.off('x', listener);
show();
for (const listener of listeners) emitter.on('x', listener);
emitter.off('x', listeners[0]).removeAllListeners('x');
show();
console.log(emitter.eventNames());
