// Ports and workers at sizes and moments that no recorded case can have.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

const CLOCKS = { real: [], virtual: ['--virtual-time'] };

async function assertPrints(expected, script, args = []) {
  const { stdout, stderr, code } = await runScript(script, { args });
  assert.deepEqual({ stdout, stderr, code }, { stdout: `${expected}\n`, stderr: '', code: 0 });
}

test('a value a million deep is cloned', () =>
  assertPrints(
    1e6,
    `let value = null, depth = 0;
     for (let i = 0; i < 5e5; i++) value = [{ value }];
     for (value = structuredClone(value); value; value = value[0].value) depth += 2;
     console.log(depth);`,
  ));

test('ports that hold each other, or a long chain of ports, are freed', () =>
  assertPrints(
    'done',
    `const [a, b] = [new MessageChannel(), new MessageChannel()];
     a.port1.postMessage(0, [b.port2]);
     b.port1.postMessage(0, [a.port2]);
     let last = new MessageChannel().port2;
     for (let i = 0; i < 5e4; i++) {
       const { port1, port2 } = new MessageChannel();
       port1.postMessage(0, [last]);
       last = port2;
     }
     last.close(() => console.log('done'));`,
  ));

test('a worker past its memory limit ends alone', () =>
  assertPrints(
    'ERR_WORKER_OUT_OF_MEMORY\n1',
    `const resourceLimits = { maxOldGenerationSizeMb: 8 };
     new (require('worker_threads').Worker)('for (const all = []; ; ) all.push({})', { eval: true, resourceLimits })
       .on('error', ({ code }) => console.log(code))
       .on('exit', console.log);`,
  ));

test('an error that no listener takes ends the parent', async () => {
  const { stderr, code } = await runScript(
    `new (require('worker_threads').Worker)('throw new Error("from afar")', { eval: true })`,
  );
  assert.match(stderr, /Error: from afar/);
  assert.equal(code, 1);
});

for (const [clock, args] of Object.entries(CLOCKS)) {
  test(`in ${clock} time, a worker can be terminated at any moment`, () =>
    assertPrints(
      '1',
      `const { Worker } = require('worker_threads');
       const activities = [
         '(function post() { parentPort.postMessage(0, [new MessageChannel().port1]); setImmediate(post) })()',
         '(async () => { for (;;) try { await fs.promises.readFile(workerData) } catch {} })()',
         'for (;;) try { Atomics.wait(cells, 0, 0) } catch {}',
         'Atomics.waitAsync(cells, 0, 0); setInterval(() => Atomics.notify(cells, 0), 1)',
         'new Worker("for (;;);", { eval: true })',
         'require("net").createServer().listen(0, "127.0.0.1")',
       ];
       const prelude = \`const { Worker, parentPort, workerData } = require('worker_threads');
         const fs = require('fs'), cells = new Int32Array(new SharedArrayBuffer(4));\`;
       const stop = (activity, delay) => new Promise((resolve) => {
         const worker = new Worker(prelude + activity, { eval: true, workerData: __filename });
         const terminate = () => resolve(worker.terminate());
         if (delay < 0) terminate(); else worker.on('online', () => setTimeout(terminate, delay));
       });
       (async () => {
         const codes = [];
         for (const delay of [-1, 0, 3]) codes.push(...await Promise.all(activities.map((each) => stop(each, delay))));
         console.log([...new Set(codes)].join());
       })();`,
      args,
    ));

  test(`in ${clock} time, threads share a lock and keep their messages in order`, () =>
    assertPrints(
      '2000 true',
      `const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');
       if (isMainThread) {
         const cells = new Int32Array(new SharedArrayBuffer(8));
         let ordered = true;
         for (let i = 0; i < 4; i++) {
           let next = 0;
           new Worker(__filename, { workerData: cells }).on('message', (n) => { ordered &&= n === next++; });
         }
         process.on('exit', () => console.log(cells[1], ordered));
       } else for (let n = 0; n < 500; n++) {
         while (Atomics.compareExchange(workerData, 0, 0, 1)) Atomics.wait(workerData, 0, 1);
         const count = workerData[1];
         parentPort.postMessage(n);
         workerData[1] = count + 1;
         Atomics.store(workerData, 0, 0);
         Atomics.notify(workerData, 0, 1);
       }`,
      args,
    ));

  test(`in ${clock} time, a page lives while a worker is busy, and no longer`, () =>
    assertPrints(
      'late',
      `const script = 'onmessage = () => setTimeout(() => console.log("late"), 20)';
       new Worker(URL.createObjectURL(new Blob([script]))).postMessage(0);`,
      ['--host', 'browser', ...args],
    ));
}
