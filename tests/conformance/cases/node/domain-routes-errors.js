// A domain gets the errors of the callbacks, emitters and promises that were made within it.
// @hosts node
// @order fixed
const domain = require('domain');
const EventEmitter = require('events');
const fs = require('fs');

const fail = (message) => () => {
  throw new Error(message);
};

function within(action) {
  return new Promise((resolve) => {
    const own = domain.create().on('error', (error) => {
      const route = Object.keys(error).filter((key) => key.startsWith('domain'));
      console.log(error.message, route, error.domain === own, `${process.domain}`, domain._stack.length);
      setImmediate(resolve);
    });
    setImmediate(() => own.run(action, own));
  });
}

async function main() {
  await within(fail('at once'));
  await within(() => setTimeout(fail('timer')));
  await within(() => process.nextTick(fail('tick')));
  await within(() => fs.stat(__filename, fail('file')));
  await within(() => new EventEmitter().emit('error', new Error('emitter')));
  await within(() => void Promise.reject(new Error('promise')));
  await within((own) => own.intercept(fail('not called'))(new Error('intercepted')));
  await within(() => domain.create().on('error', fail('handler')).run(fail('inner')));
  await within(() => domain.create().run(fail('nobody listens inside')));

  const [first, second, emitter] = [domain.create(), domain.create(), new EventEmitter()];
  first.add(emitter);
  second.add(emitter);
  emitter.on('event', () => console.log(process.domain === second, first.members.length));
  emitter.emit('event');
  console.log(first.bind((a, b) => [a, b, domain.active === first])(1, 2));

  process.on('uncaughtException', (error) => console.log('uncaught', error.message, process.domain));
  setImmediate(() => first.run(fail('no listener')));
}
main();
