// The sockets of a run that explore, compare or --schedule steers.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gyre, gyrePath, root, runScript, scratchFolder, startGyre } from '../support/gyre.mjs';

const REPLAY = ['--schedule', 'g1'];

test('another program reaches a listener', async (t) => {
  const cwd = scratchFolder(t);
  const script = `const server = net.createServer((socket) => { socket.end('hello'); server.close(); });
    server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;
  const child = startGyre([...REPLAY, '-e', script], { cwd });
  const [port] = await once(child.stdout, 'data');
  const [answer] = await once(connect(Number(port), '127.0.0.1'), 'data');
  assert.equal(String(answer), 'hello');
  assert.equal((await child.result).code, 0);
});

test('a child reaches a listener, also in a folder that only the run has', async (t) => {
  const temporary = scratchFolder(t);
  const script = `const fs = require('fs'), net = require('net');
    function ask(where, then) {
      const server = net.createServer((socket) => socket.end('hello')).listen(where, () => {
        const code = \`net.connect(\${JSON.stringify(server.address().port ?? where)}).pipe(process.stdout)\`;
        require('child_process').execFile(process.execPath, ['-e', code], (error, stdout) => {
          console.log(error ?? stdout);
          server.close(then);
        });
      });
    }
    ask(0, () => ask(fs.mkdtempSync(require('os').tmpdir() + '/run-') + '/socket'));`;
  const { stdout } = await runScript(script, { args: REPLAY, env: { TMPDIR: temporary } });
  assert.equal(stdout, 'hello\nhello\n');
  assert.deepEqual(readdirSync(temporary), []);
});

test('a Unix socket leaves no file, even if it is never closed', async (t) => {
  const cwd = scratchFolder(t);
  const script = `net.createServer((socket) => socket.end(String(fs.statSync('s').isSocket()))).listen('s');
    net.connect('s').on('data', (text) => { console.log(String(text)); process.kill(process.pid, 9); });`;
  assert.equal((await gyre([...REPLAY, '-e', script], { cwd })).stdout, 'true\n');
  assert.deepEqual(readdirSync(cwd), []);
});

test('a worker and its parent talk before the clock moves on', async () => {
  const script = `const net = require('net'), { Worker, isMainThread, workerData } = require('worker_threads');
    if (isMainThread) {
      let size = 0;
      const late = setTimeout(console.log, 1000, 'late');
      const server = net.createServer((socket) => socket.on('data', (chunk) => (size += chunk.length))
        .on('end', () => { console.log(size); clearTimeout(late); server.close(); }));
      server.listen(0, () => new Worker(__filename, { workerData: server.address().port }));
    } else net.connect(workerData, '127.0.0.1').end(Buffer.alloc(6e6));`;
  assert.equal((await runScript(script, { args: REPLAY })).stdout, '6000000\n');
});

test('crypto is predictable only where no file can outlast the run', async () => {
  const script =
    'console.log(Math.random(), crypto.randomUUID(), require("crypto").randomBytes(9))';
  const twice = (args) => Promise.all([0, 1].map(() => runScript(script, { args })));
  const [first, second] = await twice(REPLAY);
  assert.equal(first.stdout, second.stdout);
  for (const args of [['--virtual-time'], [...REPLAY, '--real-files']]) {
    const [a, b] = (await twice(args)).map(({ stdout }) => stdout.split(/ (?!\w\w\b)/));
    assert.deepEqual([a[0] === b[0], a[1] === b[1], a[2] === b[2]], [true, false, false]);
  }
});

const NAMESPACE = ['-rnm', 'sh', '-c'];
const SET_UP = `PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && ip address add 192.0.2.1/32 dev lo &&
  mount --bind resolv.conf /etc/resolv.conf`;

test('in a network of its own', async (t) => {
  const cwd = scratchFolder(t, { 'resolv.conf': 'nameserver 192.0.2.1\noptions timeout:30\n' });
  if (spawnSync('unshare', [...NAMESPACE, SET_UP], { cwd }).status !== 0) {
    t.skip('this system gives no namespaces');
    return;
  }
  const driver = join(root, 'tests/support/own_network.mjs');
  const command = [`${SET_UP} && exec "$@"`, 'sh', process.execPath, driver, gyrePath];
  const { stdout } = await promisify(execFile)('unshare', [...NAMESPACE, ...command], { cwd });
  const runs = JSON.parse(stdout);

  for (const way of ['net', 'mapped', 'http', 'fetch', 'https', 'redirect', 'proxy', 'lookup']) {
    await t.test(`${way} may not leave the machine`, () => {
      assert.match(runs[way].stdout, /^ENETUNREACH .*--real-network/);
      assert.equal(runs[way].connections, 0);
    });
  }
  for (const way of ['explore', 'compare', 'page']) {
    await t.test(`nor may ${way}`, () => {
      assert.match(runs[way].stdout + runs[way].stderr, /--real-network/);
      assert.equal(runs[way].connections, 0);
    });
  }
  for (const way of ['real network', 'virtual time']) {
    await t.test(`with ${way} it may`, () => {
      assert.deepEqual([runs[way].stdout, runs[way].connections], ['reached\n', 1]);
    });
  }
  await t.test("the program's own listener is reached at any address of the machine", () => {
    assert.equal(runs.own.stdout, 'reached\n');
  });
  await t.test('lookups that get no answer leave threads for files', () => {
    assert.equal(runs['slow lookups'].stdout, 'file\n');
  });
  await t.test('parallel runs can all listen on one port', () => {
    assert.deepEqual([runs.port.code, JSON.parse(runs.port.stdout).complete], [0, true]);
  });
});
