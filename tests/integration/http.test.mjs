import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { gyrePath, runScript } from '../support/gyre.mjs';

const SERVER = `
  const limits = { headersTimeout: 1500, requestTimeout: 1500, connectionsCheckingInterval: 50 };
  const respond = (request, response) => {
    if (request.url === '/echo') return request.on('error', () => {}).pipe(response);
    if (request.url === '/port') return response.end(String(request.socket.remotePort));
    if (request.url === '/stall') return request.resume().on('end', () => response.end());
    response.end('hello');
  };
  const listen = (options) => new Promise((resolve) =>
    require('http').createServer(options, respond).listen(0, '127.0.0.1', function () {
      resolve(this.address().port);
    }));
  Promise.all([listen(limits), listen({})]).then((ports) => console.log(JSON.stringify(ports)));
  process.stdin.resume().on('end', () => process.exit());`;

describe('a gyre server', { concurrency: true }, () => {
  let server, port, patientPort;
  before(async () => {
    server = spawn(gyrePath, ['-e', SERVER], { stdio: ['pipe', 'pipe', 'inherit'] });
    [port, patientPort] = JSON.parse(await once(server.stdout, 'data'));
  });
  after(() => server.stdin.end());

  async function curl(path, ...args) {
    const url = `http://127.0.0.1:${port}${path}`;
    return (await promisify(execFile)('curl', ['-sS', '--noproxy', '*', ...args, url])).stdout;
  }

  async function request(options, body) {
    const outgoing = http.request({ host: '127.0.0.1', port, agent: false, ...options }).end(body);
    const [response] = await once(outgoing, 'response');
    return text(response);
  }

  test('answers curl', async () => {
    assert.match(await curl('/', '-i'), /^HTTP\/1.1 200 OK\r\n.*Content-Length: 5\r\n\r\nhello$/s);
    assert.equal(await curl('/', '--http1.0'), 'hello');
    assert.equal(await curl('/echo', '-d', 'é', '-H', 'Transfer-Encoding: chunked'), 'é');
    assert.equal(await curl('/echo', '-d', 'a', '-H', 'Expect: 100-continue'), 'a');
    assert.equal(
      await curl('/echo', '-d', 'b', '-H', 'Connection: upgrade', '-H', 'Upgrade: x'),
      'b',
    );
  });

  test("keeps a connection of Node's client alive", async (t) => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    t.after(() => agent.destroy());
    const ports = await Promise.all([1, 2, 3].map(() => request({ agent, path: '/port' })));
    assert.equal(new Set(ports).size, 1);
  });

  test('echoes a body larger than every buffer', async () => {
    const body = '0123456789'.repeat(1e6);
    assert.ok((await request({ method: 'POST', path: '/echo', port: patientPort }, body)) === body);
  });

  const POST = 'POST /stall HTTP/1.1\r\nHost: a\r\n';
  for (const [name, status, input] of [
    ['what is not HTTP', 400, '\x16\x03\x01 hello'],
    ['a space in a header name', 400, `${POST}A B: c\r\n\r\n`],
    ['a folded header', 400, `${POST}Transfer-Encoding: chunked\r\n , other\r\n\r\n`],
    ['a missing Host', 400, 'GET / HTTP/1.1\r\n\r\n'],
    ['two lengths', 400, `${POST}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab`],
    ['a length and chunks', 400, `${POST}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`],
    ['a bad chunk size', 400, `${POST}Transfer-Encoding: chunked\r\n\r\nxyz\r\n`],
    ['headers over 16 KiB', 431, `${POST}A: ${'a'.repeat(16 * 1024)}\r\n\r\n`],
    ['silence', 408, ''],
    ['a head that stalls', 408, POST],
    ['a body that stalls', 408, `${POST}Content-Length: 2\r\n\r\na`],
  ]) {
    test(`answers ${name} with ${status}, and keeps serving`, async () => {
      const socket = net.connect(port, '127.0.0.1');
      socket.write(input);
      assert.match(await text(socket), new RegExp(`^HTTP/1.1 ${status} `));
      assert.equal(await request({}), 'hello');
    });
  }
});

test("gyre's client talks to Node's server, in real and in virtual time", async (t) => {
  const server = http.createServer((request, response) => {
    setTimeout(() => request.pipe(response), 20);
  });
  t.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const script = `
    const url = 'http://127.0.0.1:${server.address().port}';
    const giveUp = setTimeout(() => console.log('the clock jumped'), 60000);
    require('http').request(url, { method: 'PUT' }, (response) => {
      response.on('data', (chunk) => console.log(response.statusCode, String(chunk)));
      response.on('end', () => clearTimeout(giveUp));
    }).end('ping');`;
  for (const args of [[], ['--virtual-time']]) {
    assert.equal((await runScript(script, { args })).stdout, '200 ping\n');
  }
});

test('a head may arrive a byte at a time, and goes out as Latin-1 before chunks', async () => {
  const { stdout } = await runScript(String.raw`
    const server = require('http').createServer((request, response) => {
      response.writeHead(200, { Echo: request.headers.name }).end('body');
    });
    const [client, socket] = require('stream').duplexPair();
    server.emit('connection', socket);
    for (const byte of Buffer.from('GET / HTTP/1.1\r\nHost: a\r\nName: b é\r\n\r\n', 'latin1'))
      client.write(Buffer.of(byte));
    client.once('data', (head) => console.log(head.toString('latin1').split('\r\n')[1]));`);
  assert.equal(stdout, 'Echo: b é\n');
});

test('a line break cannot enter an outgoing head', async () => {
  const { stdout } = await runScript(String.raw`
    const http = require('http');
    const response = () => new http.ServerResponse({ method: 'GET' });
    const request = (options) => http.request({ ...options, socketPath: 'none.sock' });
    for (const attempt of [
      () => response().setHeader('A', 'b\r\nC: d'),
      () => response().appendHeader('A', ['b', 'c\n']),
      () => response().writeHead(200, { A: 'b\r' }),
      () => response().writeHead(200, 'OK\r\nA: b'),
      () => response().addTrailers({ A: 'b\n' }),
      () => response().writeEarlyHints({ link: '</a>\r\n; b' }),
      () => request({ headers: ['A', 'b\n'] }),
      () => response().setHeader('A\n', 'b'),
      () => request({ method: 'GET\r\n' }),
      () => request({ path: '/\r\n' }),
    ]) {
      try { attempt(); } catch (error) { console.log(error.code); }
    }`);
  assert.deepEqual(stdout.trim().split('\n'), [
    ...Array(7).fill('ERR_INVALID_CHAR'),
    ...Array(2).fill('ERR_INVALID_HTTP_TOKEN'),
    'ERR_UNESCAPED_CHARACTERS',
  ]);
});

test('constructors can be called without new, and inherited in the old way', async () => {
  const { stdout } = await runScript(`
    const http = require('http');
    function Pool() { http.Agent.call(this, { maxSockets: 3 }); }
    require('util').inherits(Pool, http.Agent);
    console.log(new Pool().maxSockets, http.Server() instanceof require('net').Server);`);
  assert.equal(stdout, '3 true\n');
});

test('http2 loads, and a call names what is missing', async () => {
  const { stderr, code } = await runScript(`require('http2').createServer()`);
  assert.match(stderr, /http2.createServer is not supported/);
  assert.equal(code, 1);
});

// This is not a recorded case, since a connection in virtual time has no descriptor to send.
test('a server lets go of a connection that is sent to a child', async () => {
  const { stdout } = await runScript(`
    const http = require('http');
    const server = http.createServer(({ socket }) => {
      require('child_process').fork(__filename).send('yours', socket);
      console.log(socket.parser, socket._httpMessage);
    });
    if (process.send) {
      process.once('message', (message, socket) => {
        socket.end('HTTP/1.1 200 OK\\r\\nContent-Length: 5\\r\\n\\r\\nchild');
        process.disconnect();
      });
    } else {
      server.listen(0, '127.0.0.1', () => {
        http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
          response.on('data', (body) => console.log(String(body))).on('end', () => server.close());
        });
      });
    }`);
  assert.equal(stdout, 'null null\nchild\n');
});

test('an agent that is given a proxy names what is missing', async () => {
  const { stdout, stderr } = await runScript(`
    const { Agent } = require('https');
    console.log(new Agent({ proxyEnv: { no_proxy: '*' } }).protocol);
    new Agent({ proxyEnv: { https_proxy: 'http://127.0.0.1:1' } });`);
  assert.equal(stdout, 'https:\n');
  assert.match(stderr, /proxyEnv option is not supported/);
});

// This is not a recorded case, since Node 26 hangs on it.
test('a relaxed server still refuses a NUL in a header', async () => {
  const { stdout } = await runScript(`
    const [near, far] = require('stream').duplexPair();
    require('http')
      .createServer({ httpValidation: 'relaxed' }, () => console.log('admitted'))
      .on('clientError', (error) => console.log(error.code))
      .emit('connection', far);
    near.write('GET / HTTP/1.1\\r\\nHost: a\\r\\nb: c\\0d\\r\\n\\r\\n');`);
  assert.equal(stdout, 'HPE_INVALID_HEADER_TOKEN\n');
});
