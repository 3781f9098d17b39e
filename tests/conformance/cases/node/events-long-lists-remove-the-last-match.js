// However many listeners and types there are, an emitter removes the last match, and a target keeps each once.
// @hosts node
// @order fixed
const { EventEmitter, setMaxListeners } = require('events');
let seed = 1, heard = [];
const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
const listeners = Array.from({ length: 60 }, (_, n) => () => void heard.push(n));
const emitter = new EventEmitter(), target = new EventTarget();
setMaxListeners(0, emitter, target);
for (let round = 0; round < 8; round++) {
  const methods = round % 4 < 2 ? ['on', 'once', 'prependListener', 'off'] : ['on', 'off', 'off', 'off'];
  for (let i = 0; i < 120; i++) {
    const method = methods[pick(4)], listener = listeners[pick(60)];
    emitter[method]('x', listener);
    for (const type of ['x', `type ${pick(40)}`])
      target[method === 'off' ? 'removeEventListener' : 'addEventListener'](type, listener, { once: method === 'once', capture: !pick(3) });
  }
  emitter.emit('x');
  heard.push('|');
  for (const type of ['x', `type ${pick(40)}`, `type ${pick(40)}`]) target.dispatchEvent(new Event(type));
  console.log(heard.splice(0).join(' '));
}
