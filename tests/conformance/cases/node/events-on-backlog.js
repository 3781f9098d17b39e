// events.on() gives its backlog before an abort, pauses past the high-water mark, and leaves no listener.
// @hosts node
// @order fixed
const { EventEmitter, addAbortListener, getEventListeners, on } = require('node:events');

const source = Object.assign(new EventEmitter(), {
  pause: () => console.log('pause'),
  resume: () => console.log('resume'),
});
const controller = new AbortController();
const { signal } = controller;
signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
addAbortListener(signal, (event) => console.log('not stopped', event.type));

(async () => {
  const items = on(source, 'item', { signal, highWaterMark: 2 });
  for (let i = 0; i < 4; i++) source.emit('item', i);
  try {
    for await (const [item] of items) {
      console.log('item', item);
      if (item === 3) controller.abort('enough');
    }
  } catch (error) {
    console.log(error.name, error.code, error.cause);
  }
  console.log(source.eventNames(), getEventListeners(signal, 'abort').length);
})();
