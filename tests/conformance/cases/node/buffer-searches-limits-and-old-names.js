// A Buffer checks positions as Node does, and has the members that old packages use.
// @hosts node
// @order fixed
const buffer = require('node:buffer');
const { StringDecoder } = require('node:string_decoder');

process.removeAllListeners('warning').on('warning', ({ code }) => console.log(code));
function show(action) {
  try {
    console.log(action());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}

const letters = () => Buffer.from('abcabc');
const part = letters().subarray(1);
console.log(part.parent === part.buffer, part.offset === part.byteOffset, Buffer.prototype.parent);
show(() => new Buffer('a'));

show(() => [2, 3, 9].map((end) => letters().indexOf('bc', 0, end)));
show(() => [letters().lastIndexOf(97, 5, 3), letters().includes('63', 3, 5, 'hex')]);
show(() => letters().indexOf(Buffer.from('a'), 0, 'utf16le'));
show(() => Buffer.prototype.indexOf.call({}, 1));
show(() => letters().fill('x', undefined, 2));
show(() => letters().fill('x', 0, null));
show(() => letters().fill('x', 0, 1, 0));
show(() => letters().fill('', 0, 0, 'other'));
show(() => Buffer.prototype.copy.call(0, letters()));
show(() => letters().compare(letters(), 0, null));
show(() => letters().write('x', 0, 1, false));
show(() => letters().toString([]));
show(() => Buffer.alloc(8).writeBigInt64BE(true));
show(() => Buffer.alloc(8).writeBigUInt64BE(-1));

for (const args of [[1], ['a', -1], ['a', 7], ['a', 0, 7], ['61', NaN, Infinity]]) {
  show(() => letters().utf8Write(...args));
  show(() => letters().hexWrite(...args));
}
for (const args of [[-1], [7], [1, 7], [3, 1], [1]]) show(() => letters().latin1Slice(...args));

for (const to of ['ascii', 'latin1', 'ucs2', 'hex'])
  show(() => buffer.transcode(Buffer.from('té€'), 'utf8', to));
const detached = new ArrayBuffer(1);
detached.transfer();
show(() => buffer.isUtf8(detached));
show(() => new StringDecoder().text(letters(), 4));

show(() => new Blob([], { endings: 'other' }));
console.log(new Blob(['a\r\nb'], { endings: 'native' }).size, new Blob(['abcd']).slice(1.5, 2.5).size);
