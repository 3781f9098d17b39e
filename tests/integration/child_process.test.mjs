import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, gyrePath, runScript, scratchFolder } from '../support/gyre.mjs';

/** What `body`, which has `cp` in scope, prints. */
async function printed(body, options) {
  const { stdout, stderr } = await runScript(
    `const cp = require('child_process');${body}`,
    options,
  );
  assert.equal(stderr, '');
  return stdout;
}

test('arguments reach a child without a shell', async () => {
  const words = ['$HOME', 'a b', '; echo c', '*', '"', 'é'];
  const stdout = await printed(`
    const args = ['[%s]', ...${JSON.stringify(words)}];
    console.log(cp.execFileSync('printf', args, { encoding: 'utf8' }));
    cp.execFile('printf', args, (error, stdout) => {
      console.log(stdout);
      cp.spawn('printf', args, { stdio: 'inherit' });
    });`);
  const line = words.map((word) => `[${word}]`).join('');
  assert.equal(stdout, [line, line, line].join('\n'));
});

test('a child has its own folder, environment and extra pipes', async () => {
  const stdout = await printed(`
    const options = { cwd: '/', env: { A: 1 }, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] };
    const child = cp.spawn('/bin/sh', ['-c', 'read b <&3; echo $PWD $A $b >&3'], options);
    child.stdio[3].end('b\\n').on('data', (chunk) => console.log(String(chunk).trim()));`);
  assert.equal(stdout, '/ 1 b\n');
});

test('a blocking child is stopped at its limits, and takes input of any size', async () => {
  const stdout = await printed(`
    const slow = cp.spawnSync('sleep', ['60'], { timeout: 10 });
    console.log(slow.error.code, slow.signal, slow.status);
    console.log(cp.spawnSync('yes', { maxBuffer: 10 }).error.code);
    console.log(cp.spawnSync('/missing').error.syscall);
    console.log(cp.execSync('cat', { input: Buffer.alloc(5e6), maxBuffer: 1e7 }).length);
    try { cp.execSync('exit 3'); } catch (error) { console.log(error.status); }`);
  assert.equal(stdout, 'ETIMEDOUT SIGTERM null\nENOBUFS\nspawnSync /missing\n5000000\n3\n');
});

test('execFile stops a child at its limits', async () => {
  const stdout = await printed(`
    cp.execFile('sleep', ['60'], { timeout: 10 }, ({ killed, signal }) => {
      console.log(killed, signal);
      cp.execFile('yes', { maxBuffer: 3 }, ({ code }, stdout) => console.log(code, stdout));
    });`);
  assert.equal(stdout, 'true SIGTERM\nERR_CHILD_PROCESS_STDIO_MAXBUFFER y\ny\n');
});

test('virtual time does not jump while a child runs', async () => {
  const body = `
    const tooLate = setTimeout(() => console.log('the clock jumped'), 60000);
    cp.exec('sleep 0.05; echo done', (error, stdout) => {
      clearTimeout(tooLate);
      console.log(stdout.trim());
    });`;
  assert.equal(await printed(body, { args: ['--virtual-time'] }), 'done\n');
});

test("the message channel is Node's, in both directions", async (t) => {
  const folder = scratchFolder(t, {
    'echo.js': "process.once('message', (m) => process.send(m));",
  });
  const echo = join(folder, 'echo.js');
  const message = { text: 'é\n'.repeat(2e5) };
  const child = fork(echo, { execPath: gyrePath, execArgv: [] });
  child.send(message);
  assert.deepEqual((await once(child, 'message'))[0], message);

  const stdout = await printed(`
    const child = cp.fork(${JSON.stringify(echo)}, { execPath: ${JSON.stringify(process.execPath)} });
    child.on('message', ({ text }) => console.log(text.length)).send({ text: 'é'.repeat(4e5) });`);
  assert.equal(stdout, '400000\n');
});

test('a signal is heard while it has a listener, and then ends the process again', async () => {
  const script = `
    process.once('SIGTERM', (name) => console.log(name));
    setInterval(() => {}, 1000);
    console.log('ready');`;
  const child = spawn(gyrePath, ['-e', script]);
  await once(child.stdout, 'data');
  child.kill();
  assert.equal(String(await once(child.stdout, 'data')), 'SIGTERM\n');
  child.kill();
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGTERM']);
});

const BORROWER = `
  process.on('message', (message, socket) => {
    socket.on('data', (text) => socket.end(message + text));
    socket.write('taken ');
  });`;
const LENDER = `
  const net = require('net');
  const child = require('child_process').fork(process.argv[2], { execPath: process.argv[3] });
  const server = net.createServer({ pauseOnConnect: true }, (socket) => child.send('a', socket));
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    client.on('data', (text) => process.stdout.write(text));
    client.once('data', () => server.getConnections((error, count) => {
      server.close(() => child.disconnect());
      client.write('' + count);
    }));
  });`;

for (const [between, parent, child] of [
  ['gyre to gyre', gyrePath, gyrePath],
  ['gyre to Node', gyrePath, process.execPath],
  ['Node to gyre', process.execPath, gyrePath],
]) {
  test(`a connection goes from ${between}, and its server still counts it`, async (t) => {
    const cwd = scratchFolder(t, { 'lender.js': LENDER, 'borrower.js': BORROWER });
    const run = await gyre(['lender.js', 'borrower.js', child], { cwd, program: parent });
    assert.deepEqual([run.stdout, run.stderr, run.code], ['taken a1', '', 0]);
  });
}
