// Legacy URLs, file URLs and query strings are read and written as in Node.
// @hosts node
// @order fixed
const querystring = require('node:querystring');
const url = require('node:url');

for (const text of ['http://A.b:80/c d?e=1&e=2#f', '/a', 'ws://h', 'http://u:p@[::1]:8/']) {
  console.log(JSON.stringify(url.parse(text, true)));
}
console.log(url.format({ protocol: 'ws', hostname: 'a', pathname: 'b', query: { c: [1, 2] } }));
console.log(url.pathToFileURL('/a b/#?%\\é/').href, url.fileURLToPath('file:///a%20b'));
console.log(new URL('../d', 'http://中.Example/b/c').href, url.domainToUnicode('xn--fiq.example'));
console.log(querystring.parse('a=1&a=2&b&&c=%zz+%E4&__proto__=x=y'));
console.log(querystring.stringify({ a: [1, 2], b: {}, c: 'é ' }));
try {
  new URL('relative');
} catch ({ name, code, input }) {
  console.log(name, code, input);
}
