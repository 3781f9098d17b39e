// What a request, a response, an agent and a server refuse, and what they fall back on.
// @hosts node
// @order fixed
const http = require('http');

function attempt(label, action) {
  try {
    console.log(`${label}:`, action());
  } catch (error) {
    console.log(`${label}:`, error.name, error.code);
  }
}
const request = (options) => http.request({ createConnection() {}, ...options });
const response = () => new http.ServerResponse({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });

const both = [{ insecureHTTPParser: 1 }, { joinDuplicateHeaders: 'yes' }, { httpValidation: 'loose' },
  { httpValidation: 'strict', insecureHTTPParser: false }, { httpValidation: 'relaxed' }];
for (const options of both) attempt(`request ${JSON.stringify(options)}`, () => request(options).method);
for (const options of [...both, { requireHostHeader: 0 }, { rejectNonStandardBodyWrites: 1 },
  { optimizeEmptyRequests: 1 }, { shouldUpgradeCallback: true }]) {
  attempt(`server ${JSON.stringify(options)}`, () => http.createServer(options).listening);
}

const moved = request({ path: '/first' });
attempt('line break in a new path', () => (moved.path = '/a\r\nb: c'));
attempt('path', () => [moved.path, (moved.path = '/second'), moved.path]);
attempt('two hosts', () => request({ agent: new http.Agent(), headers: { host: ['a', 'b'] } }));
for (const setHost of [undefined, null, 0, 1]) attempt(`setHost ${setHost}`, () => request({ setHost }).hasHeader('host'));
Object.prototype.hostname = 'inherited';
attempt('host', () => request({ host: 'own' }).host);
delete Object.prototype.hostname;
for (const httpValidation of ['strict', 'relaxed', 'insecure']) {
  for (const value of ['a\x01\x7fb', 'a\0b', 'a\nb', 'a\u0100b']) {
    attempt(`${httpValidation} ${escape(value)}`, () => request({ httpValidation, headers: { a: value } }).hasHeader('a'));
  }
}
attempt('insecure parser', () => request({ insecureHTTPParser: true, headers: { a: '\x01' } }).hasHeader('a'));

for (const link of ['</a>', '</a>; rel=preload; as="style"', '</a>;crossorigin', ['</a>', '</b>; x=y'], '</a>, </b>',
  '</a>; rel=x, </b>; rel=y', '/a', '</a>;', '</a\n>', ['</a>', 'b'], [], 5, '']) {
  attempt(`link ${JSON.stringify(link)}`, () => {
    const hinted = response();
    hinted.writeEarlyHints({ link });
    return hinted.outputData.length;
  });
}
for (const code of [101, 99, 200, '102', 150]) attempt(`information ${code}`, () => response().writeInformation(code));
attempt('no trailers', () => response().addTrailers());
try {
  response().writeHead({ status: 200 });
} catch (error) {
  console.log(error.message);
}

for (const agentKeepAliveTimeoutBuffer of [0, 20, -1, Infinity, '5']) {
  console.log(new http.Agent({ agentKeepAliveTimeoutBuffer }).agentKeepAliveTimeoutBuffer);
}
const full = Object.assign(new http.Agent(), { maxSockets: 0 });
full.addRequest({ getHeader() {} }, 'somewhere', 81, '127.0.0.2');
console.log(Object.keys(full.requests));
for (const count of [5, 0, '5']) attempt(`idle parsers ${count}`, () => http.setMaxIdleHTTPParsers(count));

const { _checkIsHttpToken, _checkInvalidHeaderChar } = require('_http_common');
console.log(['', 'a-b', 'a b', 'a\n'].map((text) => [_checkIsHttpToken(text), _checkInvalidHeaderChar(text)]).join(' '));
for (const [module, name] of [['agent', 'Agent'], ['agent', 'globalAgent'], ['client', 'ClientRequest'], ['incoming', 'IncomingMessage'],
  ['outgoing', 'OutgoingMessage'], ['server', 'Server'], ['server', 'ServerResponse'], ['server', 'STATUS_CODES']]) {
  console.log(name, require(`_http_${module}`)[name] === http[name]);
}
