// --server: a Node program that answers a page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root, scratchFolder } from '../support/gyre.mjs';

const env = { NODE_PATH: join(root, 'tests/packages/node_modules') };
const CLOCKS = [[], ['--virtual-time'], ['--schedule', 'g1']];

const serving = (handler) => `require('http').createServer(${handler}).listen(process.env.PORT);`;
const pageOf = (code) => `<button>go</button><script type="module">${code}</script>`;

function run(t, { server, page, files, args = [] }) {
  const cwd = scratchFolder(t, { 'server.js': server, 'page.html': pageOf(page), ...files });
  return gyre([...args, '--server', 'server.js', 'page.html'], { cwd, env });
}

/** It prints these lines and nothing else, on each clock. */
async function prints(t, program, lines, clocks = CLOCKS) {
  for (const clock of clocks) {
    const result = await run(t, { ...program, args: [...clock, ...(program.args ?? [])] });
    const stdout = lines.map((line) => `${line}\n`).join('');
    assert.deepEqual(result, { stdout, stderr: '', code: 0, signal: null }, `${clock}`);
  }
}

const ECHO = serving(`async (request, response) => {
  const { method, url, headers } = request;
  const body = Buffer.concat(await request.toArray());
  response.end([method, url, headers.host, headers.origin, headers.referer, body].join('|'));
}`);

test('it gets what the folder has no file for, as a browser would send it', (t) =>
  prints(
    t,
    {
      server: ECHO,
      files: { 'a.txt': 'from the folder' },
      page: `const show = async (...args) => console.log(await (await fetch(...args)).text());
        await show('a.txt');
        await show('/api?q=1#here');
        await show('b.txt', { method: 'POST', body: 'ünï' });
        for (const isAsync of [false, true]) {
          const request = new XMLHttpRequest();
          request.open('PUT', '/xhr', isAsync);
          request.onload = () => console.log(request.status, request.responseText);
          request.send(isAsync);
        }`,
    },
    [
      'from the folder',
      'GET|/api?q=1|localhost||http://localhost/page.html|',
      'POST|/b.txt|localhost|http://localhost|http://localhost/page.html|ünï',
      '200 PUT|/xhr|localhost|http://localhost|http://localhost/page.html|false',
      '200 PUT|/xhr|localhost|http://localhost|http://localhost/page.html|true',
    ],
  ));

test('scripts, modules and images come from it too', (t) =>
  prints(
    t,
    {
      server: serving(`({ url }, response) => {
        if (url === '/old.js') response.writeHead(302, { location: '/new.js' });
        if (url === '/none.png') response.writeHead(404);
        response.end(\`console.log('\${url}')\`);
      }`),
      files: {
        'page.html': `<script src="old.js"></script><script type="module">import '/module.js';
          for (const src of ['a.png', 'none.png']) {
            const { type } = await new Promise((onload) => Object.assign(new Image(), { onload, onerror: onload, src }));
            console.log(type);
          }</script>`,
      },
      page: '',
    },
    ['/new.js', '/module.js', 'load', 'error'],
  ));

test('large bodies go both ways, and a worker reaches the server too', (t) =>
  prints(
    t,
    {
      server: serving('(request, response) => request.pipe(response)'),
      files: {
        'worker.js': `fetch('/', { method: 'POST', body: new Uint8Array(3e6) })
          .then((response) => response.arrayBuffer()).then((body) => postMessage(body.byteLength));`,
      },
      page: `new Worker('worker.js').onmessage = ({ data }) => console.log(data);`,
    },
    ['3000000'],
  ));

test('express logs a user in with a cookie, through a redirect', (t) =>
  prints(
    t,
    {
      server: `const express = require('express');
        express().use(express.json())
          .post('/login', ({ body }, response) =>
            response.cookie('user', body.name, { httpOnly: true }).cookie('seen', 1).redirect(303, '/me'))
          .post('/logout', (_, response) => response.clearCookie('user').end())
          .get('/deep/path', (_, response) => response.setHeader('set-cookie', 'deep=1').end())
          .get(['/me', '/deep/me'], ({ headers }, response) => response.json(headers.cookie ?? null))
          .listen(process.env.PORT, 'localhost');`,
      files: { 'worker.js': `fetch('/me').then((r) => r.json()).then((v) => postMessage(v));` },
      page: `const me = async (url, init) => console.log(await (await fetch(url, init)).json());
        const headers = { 'content-type': 'application/json' };
        await me('/me', { headers: { cookie: 'user=forged' } });
        await me('/login', { method: 'POST', headers, body: '{"name":"ada"}' });
        await me('/me', { credentials: 'omit' });
        console.log((await fetch('/deep/path')).headers.get('set-cookie'));
        await me('/deep/me');
        await fetch('/logout', { method: 'POST' });
        new Worker('worker.js').onmessage = ({ data }) => console.log(data);`,
    },
    ['null', 'user=ada; seen=1', 'null', 'null', 'deep=1; user=ada; seen=1', 'seen=1'],
  ));

test('the page starts once the server listens, and the user waits for a slow response', (t) =>
  prints(
    t,
    {
      server: `setTimeout(() => {
        console.log('listening');
        ${serving('(_, response) => setTimeout(() => response.end(), 2000)')}
      }, 3000);`,
      page: `console.log('page');
        document.querySelector('button').onclick = async () => {
          console.log('click');
          console.log((await fetch('/slow')).status);
        };`,
      args: ['--click', 'button', '--click', 'button'],
    },
    ['listening', 'page', 'click', '200', 'click', '200'],
    CLOCKS.slice(1),
  ));

test("the run ends with the page, once the server's last work is done", (t) =>
  prints(
    t,
    {
      server: `setInterval(() => {}, 50);
        ${serving(`(_, response) => response.end(() => setTimeout(console.log, 100, 'saved'))`)}`,
      page: `await fetch('/save');`,
    },
    ['saved'],
    CLOCKS.slice(1),
  ));

test('an open stream and a WebSocket hold the page only while the server has work', (t) =>
  prints(
    t,
    {
      server: `const server = ${serving(`(_, response) => {
          response.write('now');
          setTimeout(() => response.write('later'), 8000);
        }`)}
        new (require('ws').Server)({ server }).on('connection', (socket) => socket.send('hello'));`,
      page: `const socket = new WebSocket('ws://localhost/live');
        console.log((await new Promise((resolve) => (socket.onmessage = resolve))).data);
        for await (const piece of (await fetch('/events')).body) console.log(new TextDecoder().decode(piece));`,
    },
    ['hello', 'now', 'later'],
    CLOCKS.slice(1),
  ));

test('a POST is sent again if the server closes the idle connection just then', (t) =>
  prints(
    t,
    {
      server: serving(`({ socket }, response) =>
        socket.isUsed ? socket.destroy() : ((socket.isUsed = true), response.end())`),
      page: `for (const url of ['/a', '/b']) console.log((await fetch(url, { method: 'POST' })).status);`,
    },
    ['200', '200'],
    CLOCKS.slice(1),
  ));

test('an aborted request is closed at the server', (t) =>
  prints(
    t,
    {
      server: serving(
        `(_, response) => response.on('close', () => console.log('closed')).flushHeaders()`,
      ),
      page: `const controller = new AbortController();
        await fetch('/', controller);
        controller.abort();`,
    },
    ['closed'],
    CLOCKS.slice(1),
  ));

test("an error in the server fails the run, and the page's request", async (t) => {
  for (const args of CLOCKS) {
    const { stdout, stderr, code } = await run(t, {
      server: serving(`() => { throw new Error('broken'); }`),
      page: `for (const url of ['/a', '/b']) await fetch(url).catch(({ message }) => console.log(message));`,
      args,
    });
    assert.deepEqual({ stdout, code }, { stdout: 'Failed to fetch\n'.repeat(2), code: 1 });
    assert.match(stderr, /Error: broken\n[^]*gyre: the server has ended with exit code 1\n$/);
  }
});

test('a server that does not listen on its port is named, and the page does not start', async (t) => {
  for (const [server, wanted, reason] of [
    ['', 1, /^gyre: the server server\.js must listen on process\.env\.PORT\n$/],
    ['setInterval(() => {}, 1000)', 1, /must listen on process\.env\.PORT\n$/],
    [`require('http').createServer().listen(0)`, 1, /process\.env\.PORT, and not on port \d+\n$/],
    ['process.exit(3)', 3, /^gyre: the server has ended with exit code 3\n$/],
    ['syntax error', 1, /SyntaxError/],
  ]) {
    const args = ['--virtual-time'];
    const { stdout, stderr, code } = await run(t, { server, page: 'console.log(1)', args });
    assert.deepEqual({ stdout, code }, { stdout: '', code: wanted });
    assert.match(stderr, reason);
  }
});

test('--server needs a page and a file', async () => {
  const onNode = await gyre(['--server', 'server.js', '-e', '1']);
  assert.equal(onNode.code, 2);
  assert.match(onNode.stderr, /--server needs a page/);
  const missing = await gyre(['explore', '--host', 'browser', '--server', 'none.js', '-e', '1']);
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /^gyre: cannot read none\.js/);
});

test("Node's options are the server's", (t) =>
  prints(
    t,
    {
      server: serving('(_, response) => response.end(process.env.NAME)'),
      files: { '.env': 'NAME=ada\nPORT=1' },
      page: `console.log(await (await fetch('/')).text());`,
      args: ['--env-file', '.env'],
    },
    ['ada'],
    CLOCKS.slice(0, 1),
  ));

test('a time limit stops a server that never yields, at its start or later', async (t) => {
  for (const server of ['for (;;);', serving('() => { for (;;); }')]) {
    const args = ['trace', '--time-limit', '0.2', '-o', 'trace.json'];
    const { signal, stderr } = await run(t, { server, page: `await fetch('/')`, args });
    assert.equal(signal, null);
    assert.match(stderr, /stopped after 0\.2 s/);
  }
});

test('one trace shows both sides', async (t) => {
  const path = join(scratchFolder(t), 'trace.json');
  const server = serving(`function answer(_, response) { response.end(); }`);
  await run(t, {
    server,
    page: `await fetch('/a')`,
    args: ['trace', '--virtual-time', '-o', path],
  });
  const { events } = JSON.parse(readFileSync(path, 'utf8'));
  const steps = events
    .filter(
      ({ type, name, label }) =>
        name === 'answer' || (type === 'enqueue' && /^(request|response)$/.test(label)),
    )
    .map(({ type, label, thread = 0 }) => `${thread} ${label ?? type}`);
  assert.deepEqual(steps, ['0 request', '1 push', '1 pop', '0 response']);
});

test('compare and doctor run the server too', async (t) => {
  const program = { server: ECHO, page: `console.log(await (await fetch('/a')).text());` };
  for (const command of ['compare', 'doctor']) {
    const { stdout, code } = await run(t, {
      ...program,
      args: [command, ...(command === 'doctor' ? ['--threshold', '60000'] : [])],
    });
    assert.match(stdout, /GET\|\/a\|/);
    assert.equal(code, 0);
  }
});
