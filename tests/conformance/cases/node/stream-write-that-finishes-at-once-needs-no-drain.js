// write() judges the buffer after the write, and 'finish' comes a tick after the last callback.
// @hosts node
// @order fixed
const { Writable, getDefaultHighWaterMark } = require('node:stream');
console.log(getDefaultHighWaterMark(false), getDefaultHighWaterMark(true));
const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done() });
sink.on('drain', () => console.log('drain')).on('finish', () => console.log('finish'));
console.log(sink.write('abc'), sink.write(new Uint16Array(2), (error) => {
  console.log('written', error);
  process.nextTick(() => console.log('tick'));
}));
sink.end((error) => console.log('ended', error));
