// Text decoders, URLs, query strings, cursor commands and streams, at the edges of what they take.
// @hosts node
// @order fixed
const querystring = require('node:querystring');
const readline = require('node:readline');
const { Writable } = require('node:stream');

function show(action) {
  try {
    console.log(JSON.stringify(action()));
  } catch (error) {
    console.log(`${error}`, error.code);
  }
}

show(() => escape(new TextDecoder('ISO-8859-16').decode(Uint8Array.from({ length: 130 }, (_, i) => 126 + i))));
show(() => new TextDecoder('iso885916'));
show(() => TextDecoder.prototype.decode.call({}));
for (const name of ['encoding', 'fatal', 'ignoreBOM']) show(() => Reflect.get(TextDecoder.prototype, name, 1));

show(() => new URL('no scheme'));
show(() => (new URL('http://a').href = 'no scheme'));
show(() => ['xn--a', 'xn--1ug.example', 'xn--zca.xn--a.xn--fiq228c', 'axn--zca'].map(require('node:url').domainToUnicode));
show(() => querystring.stringify({ a: [, 1], b: [[2]] }, null, null, { encodeURIComponent: 1 }));

const output = { write: (codes) => codes };
show(() => [readline.moveCursor(output, 'a', 1), readline.clearLine(output, 'a'), readline.cursorTo(null, 'a', 1)]);
show(() => new Writable().end()._writableState.finalCalled);
show(() => Reflect.ownKeys(Object.getPrototypeOf(console)));
