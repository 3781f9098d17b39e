// fetch and XMLHttpRequest against a server outside the program.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { runScript } from '../support/gyre.mjs';

const LARGE = 8 << 20;
const FLOOD_PIECE = Buffer.alloc(1 << 16);

/** 4 GiB of zeroes. */
const BOMB = gzipSync(Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(1 << 20)))));
const methodsSeen = [];

const routes = {
  '/moved': (request, response) => response.writeHead(307, { location: 'echo' }).end(),
  '/loop': (request, response) => response.writeHead(302, { location: 'loop' }).end(),
  '/to-file': (request, response) => response.writeHead(302, { location: import.meta.url }).end(),
  '/packed': (request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('unpacked')),
  '/bomb': (request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip, gzip' }).end(BOMB),
  // It drops a connection at its second request, as a server does that was just closing it.
  '/once': ({ socket, method }, response) => {
    methodsSeen.push(method);
    if (socket.isUsed) socket.destroy();
    else response.end('answer');
    socket.isUsed = true;
  },
  '/large': (request, response) => response.end(Buffer.alloc(LARGE)),
  '/silent': () => {},
  '/broken': (request, response) => response.write('half', () => response.destroy()),
  '/flood': (request, response) => {
    const pour = () => {
      while (response.write(FLOOD_PIECE));
    };
    response.on('drain', pour);
    pour();
  },
  '/echo': (request, response) => {
    const { 'content-type': type = 'none', 'x-note': note = 'none' } = request.headers;
    response.writeEarlyHints({ link: '</a.css>; rel=preload' });
    response.writeHead(201, 'Made It', { 'x-seen': `${request.method} ${type} [${note}]` });
    request.pipe(response);
  },
};

const server = createServer((request, response) => routes[request.url](request, response));
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => {
  server.close();
  server.closeAllConnections();
});

async function assertPrints(expected, script, args) {
  const base = `http://127.0.0.1:${server.address().port}`;
  const program = `const base = '${base}'; (async () => { ${script} })();`;
  const { stdout, stderr, code } = await runScript(program, { args });
  assert.deepEqual({ stdout, stderr, code }, { stdout: `${expected}\n`, stderr: '', code: 0 });
}

for (const args of [
  ['--host', 'node'],
  ['--host', 'browser'],
  ['--host', 'browser', '--virtual-time'],
]) {
  test(`${args.join(' ')}: methods, headers, bodies and redirects`, () =>
    assertPrints(
      [
        '201 Made It PUT text/plain;charset=UTF-8 [é] true sent',
        '201 Made It POST none [] false \u0001',
        '201 Made It HEAD none [none] false ',
        `unpacked ${LARGE}`,
      ].join('\n'),
      `for (const [path, init] of [
         ['/moved', { method: 'PUT', body: 'sent', headers: { 'x-note': 'é' } }],
         ['/echo', { method: 'POST', body: Uint8Array.of(1), headers: { 'x-note': '' } }],
         ['/echo', { method: 'HEAD' }],
       ]) {
         const response = await fetch(base + path, init);
         const { status, statusText, headers, redirected } = response;
         console.log(status, statusText, headers.get('x-seen'), redirected, await response.text());
       }
       const large = await fetch(base + '/large');
       console.log(await (await fetch(base + '/packed')).text(), (await large.bytes()).length);`,
      args,
    ));

  test(`${args.join(' ')}: failures reject, and the loop runs meanwhile`, () =>
    assertPrints(
      'TypeError\nTypeError\nTypeError\nTypeError\nAbortError',
      `const report = (promise) => promise.then((response) => response.text()).catch(({ name }) => console.log(name));
       for (const path of ['/loop', '/to-file', '/broken']) await report(fetch(base + path));
       await report(fetch(base.replace('http', 'https')));
       const controller = new AbortController();
       setTimeout(() => controller.abort(), 20);
       await report(fetch(base + '/silent', controller));`,
      args,
    ));

  test(`${args.join(' ')}: a body that nobody reads is not downloaded`, () =>
    assertPrints('200', `console.log((await fetch(base + '/flood')).status);`, args));

  test(`${args.join(' ')}: a body that nobody reads is not decoded`, () =>
    assertPrints('200', `console.log((await fetch(base + '/bomb')).status);`, args));

  test(`${args.join(' ')}: only a page's request is sent again when a kept connection closes`, async () => {
    const isPage = args.includes('browser');
    methodsSeen.length = 0;
    await assertPrints(
      isPage ? 'answer\nanswer\nanswer\nanswer' : 'answer\nTypeError\nanswer\nTypeError',
      `for (const method of ['GET', 'POST', 'GET', 'GET'])
         console.log(await fetch(base + '/once', { method }).then((r) => r.text(), (e) => e.name));`,
      args,
    );
    assert.deepEqual(
      methodsSeen,
      isPage ? ['GET', 'POST', 'POST', 'GET', 'GET', 'GET', 'GET'] : ['GET', 'POST', 'GET', 'GET'],
    );
  });
}

test('XMLHttpRequest uploads, and times out', () =>
  assertPrints(
    'uploaded 4\n201 sent\ntimeout 0',
    `const xhr = new XMLHttpRequest();
     xhr.upload.onload = ({ loaded }) => console.log('uploaded', loaded);
     xhr.ontimeout = ({ type }) => console.log(type, xhr.status);
     xhr.open('POST', base + '/echo');
     xhr.send('sent');
     await new Promise((resolve) => { xhr.onloadend = resolve; });
     console.log(xhr.status, xhr.response);
     xhr.open('GET', base + '/silent');
     xhr.timeout = 20;
     xhr.send();`,
    ['--host', 'browser'],
  ));
