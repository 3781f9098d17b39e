import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gyrePath, runScript } from '../support/gyre.mjs';

test('system errors have a code and a syscall', async () => {
  const { stdout } = await runScript(`
    const net = require('net');
    const { once } = require('events');
    const show = async (emitter) => {
      const [{ code, syscall }] = await once(emitter, 'error');
      console.log(code, syscall);
    };
    const server = net.createServer((peer) => peer.destroy()).listen(0, '127.0.0.1', async () => {
      const where = { host: '127.0.0.1', port: server.address().port };
      await show(net.createServer().listen(where));
      const socket = net.connect({ ...where, allowHalfOpen: true }).resume();
      await once(socket, 'end');
      // The client's own port is held, and nothing listens there.
      await show(net.connect({ ...where, port: socket.localPort }));
      const writing = setInterval(() => socket.write('a'), 1);
      await show(socket);
      clearInterval(writing);
      server.close();
    });`);
  assert.equal(stdout, 'EADDRINUSE listen\nECONNREFUSED connect\nEPIPE write\n');
});

test('running out of descriptors is EMFILE', async () => {
  const script = `
    const net = require('net');
    const { spawn } = require('child_process');
    const show = ({ code, syscall }) => console.log(code, syscall);
    const server = net.createServer().listen(0, '127.0.0.1', () => {
      try { for (;;) require('fs').openSync('/dev/null'); } catch {}
      net.connect(server.address().port, '127.0.0.1').on('error', (error) => {
        show(error);
        spawn('true').on('error', show).on('close', () => server.close());
      });
    });`;
  const limited = ['-c', 'ulimit -n 64; exec "$0" -e "$1"', gyrePath, script];
  const { stdout } = await promisify(execFile)('sh', limited);
  assert.equal(stdout, 'EMFILE connect\nEMFILE spawn true\n');
});

test('a Unix socket carries data, and its file goes with the server', async () => {
  const script = `
    const net = require('net');
    const server = net.createServer((peer) => peer.pipe(peer)).listen('echo.sock', () => {
      net.connect('echo.sock').end('hi').on('data', (chunk) => {
        server.close(() => console.log(String(chunk), require('fs').existsSync('echo.sock')));
      });
    });`;
  assert.equal((await runScript(script)).stdout, 'hi false\n');
});

test('a slow reader holds a writer back', async () => {
  const { stdout } = await runScript(`
    const net = require('net');
    const { Readable } = require('stream');
    let made = 0, read = 0, lead = 0;
    const source = new Readable({
      read() {
        lead = Math.max(lead, made - read);
        this.push((made += 65536) > 1e8 ? null : Buffer.alloc(65536));
      },
    });
    const server = net.createServer((peer) => source.pipe(peer)).listen(0, '127.0.0.1', async () => {
      for await (const chunk of net.connect(server.address().port, '127.0.0.1')) {
        read += chunk.length;
        await new Promise(setImmediate);
      }
      console.log(read === made - 65536, lead < 5e7);
      server.close();
    });`);
  assert.equal(stdout, 'true true\n');
});

test('in virtual time, loopback traffic has one order and the clock waits for it', async () => {
  const script = `
    const net = require('net');
    const events = [];
    const tooLate = setTimeout(() => console.log('the clock jumped'), 60000);
    const server = net.createServer((peer) => peer.pipe(peer)).listen(0, '127.0.0.1', () => {
      let open = 8;
      for (let id = 0; id < 8; id++) {
        const socket = net.connect(server.address().port, '127.0.0.1');
        for (const piece of ['a', 'b', Buffer.alloc(id * 1e6)]) socket.write(piece);
        socket.end().on('data', (chunk) => events.push(id + ':' + chunk.length));
        socket.on('close', () => --open || server.close(() => clearTimeout(tooLate)));
      }
    });
    process.on('exit', () => console.log(events.join()));`;
  const runs = [1, 2, 3, 4].map(() => runScript(script, { args: ['--virtual-time'] }));
  const outputs = (await Promise.all(runs)).map(({ stdout }) => stdout);
  assert.match(outputs[0], /^\d:\d/);
  assert.equal(new Set(outputs).size, 1);
});

test('a block list matches subnets and ranges, IPv4 also in its IPv6 form', async () => {
  const { stdout } = await runScript(`
    const list = new (require('net').BlockList)();
    list.addSubnet('10.0.0.0', 8);
    list.addRange('::2', '::5', 'ipv6');
    console.log(list.check('10.9.9.9'), list.check('11.0.0.0'));
    console.log(['::ffff:10.0.0.1', '::5', '::6'].map((each) => list.check(each, 'ipv6')).join());`);
  assert.equal(stdout, 'true false\ntrue,true,false\n');
});

test('a busy server catches up with its backlog, with ticks between connections', async () => {
  const { stdout, stderr } = await runScript(`
    const net = require('net');
    let turns = 0, accepted = 0, ticks = 0;
    const server = net.createServer((socket) => {
      if (ticks !== accepted++) console.log('a tick is late');
      process.nextTick(() => ticks++);
      socket.end();
    });
    server.listen(0, '127.0.0.1', () => {
      for (let i = 0; i < 100; i++) net.connect(server.address().port, '127.0.0.1').resume();
      (function slowTurn() {
        for (const end = Date.now() + 30; Date.now() < end; );
        turns++;
        if (accepted < 100) setImmediate(slowTurn);
        else server.close(() => console.log(turns < 50));
      })();
    });`);
  assert.equal(stdout, 'true\n', stderr);
});

test('a name is looked up in its ASCII form', async () => {
  const script = "require('dns').lookup('ⓛocalhost', 4, (error, address) => console.log(address))";
  assert.equal((await runScript(script, { args: ['--schedule', 'g1'] })).stdout, '127.0.0.1\n');
});

test('two servers listen on one port only if both ask for reusePort', async () => {
  const script = `
    const listen = (options) => new Promise((resolve) => {
      const server = require('net').createServer().unref().on('error', ({ code }) => resolve(code));
      server.listen({ host: '127.0.0.1', ...options }, () => resolve(server.address().port));
    });
    listen({ port: 0, reusePort: true }).then(async (port) => {
      console.log(await listen({ port, reusePort: true }) === port, await listen({ port }));
    }, ({ code }) => console.log(code));`;
  assert.equal((await runScript(script)).stdout, 'true EADDRINUSE\n');
  assert.equal(
    (await runScript(script, { args: ['--virtual-time'] })).stdout,
    'ERR_NOT_SUPPORTED\n',
  );
});
