// The smaller functions of util give the results and the errors that Node gives.
// @hosts node
// @order fixed
const os = require('node:os');
const { win32 } = require('node:path');
const util = require('node:util');

process.removeAllListeners('warning').on('warning', ({ code }) => console.log(code));
function show(action) {
  try {
    console.log(action());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}

const types = [' Text/HTML ; A=b ;a=c;d="e\\"f;" x;g;h=;i=""', 'a/b;c="d', 'text', '/b', 'a/', 'a/b c'];
for (const text of types) show(() => `${new util.MIMEType(text)}`);
const type = new util.MIMEType('text/plain;a=1');
type.subtype = 'CSS';
type.params.set('b', 'c d');
console.log(type.essence, [...type.params], JSON.stringify(type));
show(() => (type.type = 'a,'));
show(() => type.params.set('a', 'b\n'));

show(() => JSON.stringify([util.diff('abc', 'axc'), util.diff(['a'], ['a', 'b']), util.diff('a', 'a')]));
show(() => util.diff(['a', 1], []));

const options = { colour: { type: 'boolean' }, name: { type: 'string' } };
for (const args of [['--no-colour'], ['--no-name'], ['--no-colour=1'], ['--name'], ['word']])
  show(() => JSON.stringify(util.parseArgs({ args, options, allowNegative: true, tokens: true })));
show(() => util.parseArgs({ options: { a: { type: 'number' } } }));
show(() => util.parseArgs({ options: { a: { type: 'string', multiple: true, default: [1] } } }));

for (const format of ['#f80', '#12', ['dim', 'bold']])
  show(() => JSON.stringify(util.styleText(format, 'a\x1b[22mb', { validateStream: false })));
show(() => util.styleText('red', 'a', { stream: {} }));
show(() => util.convertProcessSignalToExitCode('SIGTERM'));
show(() => util.getCallSites(1, 'options'));
show(() => [util.isArray([]), util._extend({}, { a: 1, b: 2 })]);
util.promisify(async () => {})();

for (const path of ['test/../C:/a', 'CON:..\\a', 'a/b:/c']) show(() => win32.normalize(path));
show(() => [win32.join('a', 'NUL:', '..'), win32.toNamespacedPath('/'), win32.relative('/a', '/b')]);
show(() => [Buffer.isBuffer(os.userInfo({ encoding: 'buffer' }).homedir), Reflect.set(os, 'EOL', '')]);

const controller = util.transferableAbortController();
const { signal } = controller;
const copy = structuredClone(signal, { transfer: [signal] });
const alive = setInterval(() => {}, 1000);
copy.onabort = () => {
  console.log('aborted:', copy.reason);
  clearInterval(alive);
};
controller.abort('enough');
