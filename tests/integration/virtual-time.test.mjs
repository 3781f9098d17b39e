// Each of these would take hours or days in real time, so ending at all shows that nothing waited.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

const HOUR = 3_600_000;

async function printed(script, host = 'node') {
  const args = ['--virtual-time', '--host', host];
  const { stdout, stderr, code } = await runScript(script, { args });
  assert.equal(code, 0, stderr);
  return stdout.trimEnd();
}

for (const host of ['node', 'node10']) {
  test(`on ${host}, a week of one-minute timers runs in the same order every time`, async () => {
    const script = `
      const began = Date.now();
      let minutes = 0, order = 0;
      const note = (kind) => { order = (order * 31 + kind) % 1e9; };
      const each = setInterval(() => {
        note(1);
        setTimeout(note, Math.random() * 120000, 2);
        if (++minutes < 7 * 24 * 60) return;
        clearInterval(each);
        console.log(Math.round((Date.now() - began) / ${HOUR}), 'hours', order);
      }, 60000);`;
    const first = await printed(script, host);
    assert.match(first, /^168 hours \d+$/);
    assert.equal(await printed(script, host), first);
  });
}

test('every clock is the same clock', async () => {
  const script = `
    const read = () => [Date.now(), +new Date(), performance.now(), process.uptime() * 1e3,
      Number(process.hrtime.bigint()) / 1e6];
    const before = read();
    setTimeout(() => console.log(...read().map((now, i) => Math.round((now - before[i]) / 1e3))), ${HOUR});`;
  assert.equal(await printed(script), '3600 3600 3600 3600 3600');
});

test('a busy wait ends, and a blocking wait takes its time', async () => {
  const script = `
    const began = Date.now();
    while (Date.now() < began + 20);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${HOUR});
    console.log(Math.round((Date.now() - began) / 10) * 10);`;
  assert.equal(await printed(script), `${HOUR + 20}`);
});

test('the clock waits for files and workers, and not for a server that is idle', async () => {
  const script = `
    const { Worker } = require('worker_threads');
    const server = require('net').createServer().listen(0, '127.0.0.1');
    setTimeout(() => server.close(() => console.log('two hours')), ${2 * HOUR});
    new Worker('setTimeout(() => {}, ${HOUR})', { eval: true }).on('exit', () => console.log('worker'));
    require('fs').promises.readFile(__filename).then(() => console.log('file'));`;
  assert.equal(await printed(script), 'file\nworker\ntwo hours');
});

test('a worker that only makes blocking calls gives way to an overdue timer', async () => {
  const script = `
    const { Worker } = require('worker_threads');
    const worker = new Worker(
      \`for (let calls = 1; ; calls++) {
        require('child_process').spawnSync('sleep', ['0.01']);
        require('worker_threads').parentPort.postMessage(calls);
      }\`,
      { eval: true },
    );
    let last = 0;
    worker.on('message', (calls) => (last = calls)).on('exit', () => console.log(last <= 5));
    setTimeout(() => worker.terminate(), 30);`;
  assert.equal(await printed(script), 'true');
});
