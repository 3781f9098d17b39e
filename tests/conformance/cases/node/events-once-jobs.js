// events.once() settles three jobs after the emit, and a captured rejection comes from a tick.
// @hosts node
// @order fixed
const { EventEmitter, once } = require('node:events');

const emitter = new EventEmitter({ captureRejections: true });
once(emitter, 'ready').then((args) => console.log('once', args));
emitter.emit('ready', 1, 2);

emitter.on('work', async () => {
  throw new Error('rejected');
});
emitter.on(EventEmitter.errorMonitor, (error) => console.log('monitor', error.message));
emitter.on('error', (error) => console.log('error', error.message));
emitter.emit('work');

let chain = Promise.resolve();
for (let job = 1; job <= 5; job++) chain = chain.then(() => console.log('job', job));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
