// url.parse() refuses a host that could pass for another, and file URLs know Windows paths.
// @hosts node
// @order fixed
const querystring = require('node:querystring');
const url = require('node:url');

process.removeAllListeners('warning').on('warning', ({ code }) => console.log(code));
function show(action) {
  try {
    console.log(action());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}

const texts = [
  'HTTP://X.y\\a?b\\c',
  'http://a\t.b/',
  'http://a_b*c.example/',
  'http://a\uff20b.example/',
  'http://\u00ad/x',
  'http://[::1\0]/',
  'https://good.example:.bad.example',
  'JavaScript://a b',
  '//user@host',
  '\0 wss://é.example \ufeff',
];
for (const text of texts) show(() => JSON.stringify(url.parse(text, true)));
show(() => url.resolve('http://user:secret@a.example:81/b', 'http://c.example/d'));
show(() => url.resolve('http://a.example/b', 'file:///c/d'));
show(() => url.resolve(1, 'a'));
show(() => url.format({ auth: 'a:b:c', hostname: '[::1]', search: '##' }));
show(() => url.format({ protocol: 'file', pathname: '/a' }));
show(() => url.format(new URL('http://u@a.example/?b#c'), { auth: null, search: false }));
show(() => url.domainToASCII());

const windows = { windows: true };
for (const text of ['file:///C:/a%20b', 'file://host/share', 'file:///a', 'file:///C:/a%5Cb'])
  show(() => url.fileURLToPath(text, windows));
for (const path of ['C:\\a b\\', '\\\\host\\share\\#', '\\\\?\\UNC\\h\\s', '\\\\?\\C:\\a', '\\\\host'])
  show(() => url.pathToFileURL(path, windows).href);
show(() => url.fileURLToPathBuffer('file:///%FF%2Fa'));

show(() => querystring.unescapeBuffer('a+%ff%z', true));
show(() => querystring.escape('\ud801test'));
show(() => querystring.parse('a&b', null, null, { maxKeys: 2 ** 32 }));
