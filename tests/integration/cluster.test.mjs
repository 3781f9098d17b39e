// Workers of a cluster, which are processes of their own. Node 26 prints the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

async function run(t, { primary, worker, flags = [] }) {
  const cwd = scratchFolder(t, {
    'main.js': `const cluster = require('cluster'), net = require('net'), { once } = require('events');
      const ask = async (...where) => String(await net.connect(...where).toArray());
      if (cluster.isPrimary) (async () => { ${primary} })();
      else { ${worker} }`,
  });
  const { stdout, stderr } = await gyre([...flags, 'main.js'], { cwd });
  assert.equal(stderr, '');
  return stdout;
}

const ANSWER = `net.createServer((socket) => socket.end(String(cluster.worker.id)))`;

test('workers share a port, take turns, and leave when they are told to', async (t) => {
  const primary = `
    const [first] = await once(cluster.fork(), 'listening');
    const [second] = await once(cluster.fork(), 'listening');
    console.log(first.port === second.port, first.address, first.addressType);
    console.log(await ask(first.port, '127.0.0.1'), await ask(first.port, '127.0.0.1'));
    const leaver = cluster.workers[1].disconnect();
    console.log(await once(leaver, 'exit'), leaver.exitedAfterDisconnect);
    console.log(await ask(first.port, '127.0.0.1'));
    cluster.disconnect(() => console.log(cluster.workers));`;
  const worker = `${ANSWER}.listen(0, '127.0.0.1')`;
  assert.equal(
    await run(t, { primary, worker }),
    'true 127.0.0.1 4\n1 2\n[ 0, null ] true\n2\n{}\n',
  );
});

for (const [name, setup, flags] of [
  ['with SCHED_NONE', 'cluster.schedulingPolicy = cluster.SCHED_NONE;', []],
  ['in virtual time', '', ['--virtual-time']],
]) {
  test(`${name}, a worker accepts for itself`, async (t) => {
    const primary = `${setup}
      const worker = cluster.fork();
      await once(worker, 'listening');
      console.log(await ask('socket'));
      console.log(await once(worker.disconnect(), 'exit'), require('fs').existsSync('socket'));`;
    const worker = `${ANSWER}.listen('socket')`;
    assert.equal(await run(t, { primary, worker, flags }), '1\n[ 0, null ] false\n');
  });
}

test('a port that is taken is an error in the worker', async (t) => {
  const primary = `
    const server = net.createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cluster.on('message', (worker, message) => console.log(worker.id, message));
    const worker = cluster.fork({ PORT: server.address().port });
    console.log(await once(worker, 'exit'), worker.exitedAfterDisconnect);
    server.close();`;
  const worker = `${ANSWER}.listen(process.env.PORT, '127.0.0.1').on('error', ({ syscall, code }) => {
    process.send([syscall, code, process.env.NODE_UNIQUE_ID]);
    cluster.worker.kill();
  })`;
  assert.equal(
    await run(t, { primary, worker }),
    "1 [ 'bind', 'EADDRINUSE', null ]\n[ 0, null ] true\n",
  );
});

test("a worker's server keeps it alive, and may have a path that only fits as a relative one", async (t) => {
  const path = `'${'s'.repeat(100)}'`;
  const primary = `
    const worker = cluster.fork();
    await once(worker, 'message');
    console.log(await ask(${path}));
    worker.kill();`;
  const worker = `${ANSWER}.listen(${path}, () => { process.send(1); process.channel.unref(); });`;
  assert.equal(await run(t, { primary, worker }), '1\n');
});
