// A stream lists its own events in a fixed order, before any others.
// @hosts node
// @order fixed
const { Duplex, Readable, Writable } = require('stream');

const listener = () => {};
for (const Class of [Readable, Writable, Duplex]) {
  const stream = new Class();
  console.log(stream.eventNames());
  for (const type of ['other', 'data', 'drain', 'prefinish', 'error']) stream.on(type, listener);
  console.log(stream.eventNames(), stream.off('error', listener).eventNames());
}
