// finished() leaves no listeners on a stream that is over, and a released reader says why it fails.
// @hosts node
// @order fixed
const { Console } = require('node:console');
const { Readable, Writable, finished } = require('node:stream');

const open = new Readable();
finished(open, { signal: AbortSignal.abort() }, ({ code }) => console.log(code));
console.log(open.eventNames());

const over = new Readable().destroy();
setImmediate(() => {
  const stop = finished(over, () => console.log('not called'));
  console.log(over.eventNames());
  stop();
  Readable.toWeb(over);
  Readable.toWeb(over);
  console.log(over.eventNames(), over.listenerCount('error'));
});

const reader = new ReadableStream().getReader();
reader.read().catch(({ message }) => console.log(message));
reader.releaseLock();
reader.closed.catch(({ message }) => console.log(message));

const refused = [
  () => AbortSignal.any([AbortSignal.abort(), 1]),
  () => new Event('a', []),
  () => Reflect.get(DOMException.prototype, 'code', {}),
  () => new Console({ stdout: process.stdout, colorMode: true, inspectOptions: { colors: true } }),
];
for (const action of refused) {
  try {
    action();
  } catch ({ code, message }) {
    console.log(code, message);
  }
}
console.log(new URL('http://XN--a-.example').host);

const { _stdout } = console;
const write = (text, _, done) => _stdout.write(`${text}`.toUpperCase(), done);
console._stdout = new Writable({ write });
console.log('through another stream');
console._stdout = _stdout;
