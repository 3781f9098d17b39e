// An emit calls the listeners that it began with; a leak warning comes once, from a tick.
// @hosts node
// @order fixed
const EventEmitter = require('node:events');

const emitter = new EventEmitter();
emitter.on('removeListener', (type) => console.log('removed', type));
emitter.on('newListener', (type, listener) => console.log('adding', type, listener.name));
const late = () => console.log('late');
const second = () => console.log('second');
emitter.once('go', function first() {
  emitter.off('go', second).prependListener('go', late);
});
emitter.on('go', second);
emitter.emit('go');
emitter.emit('go');

process.on('warning', ({ name, count }) => console.log(name, count));
emitter.setMaxListeners(1).on('go', second).on('go', second);
emitter.removeAllListeners();
console.log(emitter.eventNames(), emitter.emit('go'));
