// Which orders gyre explore finds: all the legal ones, and no others.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { UNHURRIED, explore } from '../support/explore.mjs';
import { gyre, root, runScript } from '../support/gyre.mjs';

async function assertOrders(t, text, orders, options) {
  const found = await explore(t, `const fs = require('fs'), log = console.log;\n${text}`, options);
  assert.deepEqual(found.printed, orders);
  assert.equal(found.complete, true);
  for (const outcome of found.outcomes) {
    const { stdout, stderr } = await found.replay(outcome);
    assert.deepEqual({ stdout, stderr }, { stdout: outcome.stdout, stderr: '' });
  }
  return found;
}

test('three file operations call back in all six orders', (t) =>
  assertOrders(t, `for (const name of 'abc') fs.stat('.', () => log(name));`, [
    'a b c',
    'a c b',
    'b a c',
    'b c a',
    'c a b',
    'c b a',
  ]));

test('an operation waits for one of the four threads of the pool', async () => {
  const replay = async (text, schedule) =>
    (await runScript(`const fs = require('fs'); ${text}`, { args: ['--schedule', schedule] }))
      .stdout;
  const stats = `for (const name of 'abcde') fs.stat('.', () => process.stdout.write(name));`;
  assert.equal(await replay(stats, 'g1-r0.z.ua-r1.z.ua-r2.z.ua'), 'deabc');
  assert.equal(await replay(stats, 'g1-r0.z.ua-r1.z.ua-r2.z.ua-r3.z.ua'), 'aebcd');
  const folders = `for (const name of 'abcde') fs.mkdir(name, () => {});
    console.log(...fs.readdirSync('.').sort());`;
  assert.equal(await replay(folders, 'g1-c4.1.n6'), 'a e main.js\n');
});

test('a result lands at every point between timers', (t) =>
  assertOrders(
    t,
    `fs.stat('.', () => log('stat'));
     setTimeout(() => { log(1); setTimeout(() => { log(2); setTimeout(log, 10, 3); }, 10); }, 10);`,
    ['1 2 3 stat', '1 2 stat 3', '1 stat 2 3', 'stat 1 2 3'],
  ));

test('ticks, promise jobs, listeners and immediates have one order', async (t) => {
  const found = await assertOrders(
    t,
    `setImmediate(log, 'first'); setImmediate(log, 'second');
     Promise.resolve().then(() => log('job')); process.nextTick(log, 'tick');
     process.on('x', () => log('a')).on('x', () => log('b')).emit('x');`,
    ['a b tick job first second'],
  );
  assert.equal(found.runs, 1);
});

test("a child's exit may come before its output", async (t) => {
  const found = await explore(
    t,
    `let hasOutput = false;
     const child = require('child_process').spawn('echo').on('exit', () => process.exit(+!hasOutput));
     child.stdout.on('data', () => (hasOutput = true));`,
    { args: ['--bail', '--jobs', '1', '--max-delay', '10000'] },
  );
  assert.equal(found.code, 1);
});

test('signals come in the order in which they were sent', async (t) => {
  const found = await explore(
    t,
    `const timer = setTimeout(() => {}, 5000);
     process.on('SIGHUP', () => { console.log('second'); clearTimeout(timer); });
     process.on('SIGUSR2', () => console.log('first'));
     for (const name of ['SIGUSR2', 'SIGHUP']) process.kill(process.pid, name);`,
  );
  assert.deepEqual(found.printed, ['first second']);
});

test("a thread's notice to its own waiter is never late", (t) =>
  assertOrders(
    t,
    `const cell = new Int32Array(new SharedArrayBuffer(4));
     Atomics.waitAsync(cell, 0, 0).value.then(log);
     Atomics.notify(cell, 0);
     setImmediate(() => setImmediate(log, 'later'));`,
    ['ok later'],
  ));

test('a signal that a program sends itself arrives at the next poll', (t) =>
  assertOrders(
    t,
    `process.once('SIGUSR2', () => log('signal')).kill(process.pid, 'SIGUSR2');
     setImmediate(log, 'immediate');`,
    ['signal immediate'],
  ));

test('a late timer keeps its order', (t) =>
  assertOrders(t, `setTimeout(log, 5, 'a'); setTimeout(log, 5, 'b'); setTimeout(log, 9, 'c');`, [
    'a b c',
  ]));

test('a stall puts a short timer behind each longer one that was set first', (t) =>
  assertOrders(t, `setTimeout(log, 10, 'a'); setTimeout(log, 12, 'b'); setTimeout(log, 3, 'c');`, [
    'a b c',
    'a c b',
    'c a b',
  ]));

for (const host of ['node', 'node10']) {
  test(`a stall lets an interval overtake a timer that it has set, on ${host}`, (t) =>
    assertOrders(
      t,
      `let round = 0;
       const interval = setInterval(() => {
         log(++round);
         if (round === 1) setTimeout(log, 3, 'timer');
         else clearInterval(interval);
       }, 20);`,
      ['1 2 timer', '1 timer 2'],
      { args: ['--host', host] },
    ));
}

test('a stall past a cleared timer runs the jobs that an error has left', (t) =>
  assertOrders(
    t,
    `process.on('uncaughtException', () => {});
     setImmediate(() => {
       clearTimeout(setTimeout(log, 20));
       process.nextTick(() => {
         queueMicrotask(() => log('job'));
         setImmediate(log, 'immediate');
         throw new Error();
       });
     });`,
    ['immediate job', 'job immediate'],
  ));

test('nothing is later than --max-delay', async (t) => {
  const text = `fs.stat('.', () => log('stat')); setTimeout(log, 600, 'timeout');`;
  await assertOrders(t, text, ['stat timeout'], { args: ['--max-delay', '250'] });
  await assertOrders(t, text, ['stat timeout']);
  await assertOrders(t, text, ['stat timeout', 'timeout stat'], { args: ['--max-delay', '700'] });
});

test('an effect and its callback are two events', (t) =>
  assertOrders(
    t,
    `const folder = fs.mkdtempSync('made'), path = require('path').resolve(folder, 'x');
     fs.mkdir(path, () => log('made'));
     fs.stat(path, (error) => log(error ? 'missing' : 'there'));`,
    ['made missing', 'made there', 'missing made', 'there made'],
  ));

test('effects are swapped only if they can affect each other', async (t) => {
  const makeBoth = (names) =>
    `const folder = require('path').resolve(fs.mkdtempSync('made'));
     for (const [n, name] of ${names}.entries()) fs.mkdir(folder + name, () => log(n));`;
  const apart = await assertOrders(t, makeBoth(`['/a', '/b']`), ['0 1', '1 0']);
  const nested = await assertOrders(t, makeBoth(`['/a', '/a/b']`), ['0 1', '1 0']);
  assert.ok(apart.runs < nested.runs);
});

test('pending effects fall around a blocking call in every order', (t) =>
  assertOrders(
    t,
    `const file = fs.mkdtempSync('made') + '/x', fd = fs.openSync(file, 'w');
     for (const text of 'ab') fs.write(fd, text, () => {});
     fs.writeSync(fd, 'S');
     process.on('exit', () => log(fs.readFileSync(file, 'utf8')));`,
    ['Sab', 'Sba', 'aSb', 'abS', 'bSa', 'baS'],
  ));

test('an operation on a relative path races with chdir', (t) =>
  assertOrders(
    t,
    `const folder = fs.mkdtempSync('made');
     fs.stat('main.js', (error) => log(error ? 'missing' : 'there'));
     process.chdir(folder);`,
    ['missing', 'there'],
  ));

test('a watcher may hear of a change before its maker does', (t) =>
  assertOrders(
    t,
    `const folder = fs.mkdtempSync('made');
     const watcher = fs.watch(folder, () => { log('seen'); watcher.close(); });
     fs.mkdir(folder + '/x', () => log('made'));`,
    ['made seen', 'seen made'],
  ));

test('a worker can be terminated between two of its messages', async (t) => {
  const found = await explore(
    t,
    `const { Worker, parentPort } = require('worker_threads');
     let heard = false;
     if (parentPort) parentPort.postMessage(1);
     else new Worker(__filename)
       .on('online', function () { this.terminate(); })
       .on('message', () => (heard = true))
       .on('exit', () => (process.exitCode = +!heard));`,
    { args: ['--bail'] },
  );
  assert.equal(found.code, 1);
});

test('the blocking calls of two threads interleave', async (t) => {
  const found = await explore(
    t,
    `const fs = require('fs'), { Worker, workerData } = require('worker_threads');
     const file = workerData ?? fs.mkdtempSync('made') + '/x';
     if (workerData) for (const text of 'ab') fs.appendFileSync(file, text);
     else for (const _ of 'ab') new Worker(__filename, { workerData: file });
     if (!workerData)
       process.on('exit', () => (process.exitCode = +(fs.readFileSync(file, 'utf8') === 'aabb')));`,
    { args: ['--bail'] },
  );
  assert.equal(found.code, 1);
});

test('a read can land between the steps of writeFile', async (t) => {
  const found = await explore(
    t,
    `const fs = require('fs'), file = fs.mkdtempSync('made') + '/x';
     fs.writeFileSync(file, 'old');
     fs.writeFile(file, 'new', () => {});
     setTimeout(() => console.log(fs.readFileSync(file, 'utf8') || 'torn'), 20);`,
    { args: ['--runs', '200'] },
  );
  assert.deepEqual(found.printed, ['new', 'old', 'torn']);
});

test('the messages of two workers interleave, and those of one do not', async (t) => {
  const found = await explore(
    t,
    `const { Worker, parentPort, workerData } = require('worker_threads');
     if (parentPort) for (const n of workerData) parentPort.postMessage(n);
     else for (const workerData of [['a1', 'a2'], ['b']])
       new Worker(__filename, { workerData }).on('message', console.log);`,
    { args: ['--runs', '100'] },
  );
  assert.deepEqual(found.printed, ['a1 a2 b', 'a1 b a2', 'b a1 a2']);
});

test("a worker can run between two of its parent's blocking calls", async (t) => {
  const found = await explore(
    t,
    `const fs = require('fs'), { Worker, workerData } = require('worker_threads');
     const count = (file) => fs.writeFileSync(file, fs.readFileSync(file) + '+');
     if (workerData) return count(workerData);
     const file = fs.mkdtempSync('made') + '/x';
     fs.writeFileSync(file, '');
     new Worker(__filename, { workerData: file }).on('exit', () => console.log('' + fs.readFileSync(file)));
     count(file);`,
    { args: ['--runs', '30'] },
  );
  assert.deepEqual(found.printed, ['+', '++']);
});

test("a page's fetches answer in either order, after its zero-delay timer", async (t) => {
  const found = await explore(
    t,
    `<script>
       for (const name of 'ab') fetch(name).then(() => console.log(name));
       addEventListener('message', () => console.log('message'));
       setTimeout(() => { console.log('timer'); }); postMessage(0, '*');
     </script>`,
    { name: 'page.html', files: { a: '', b: '' }, args: ['--runs', '200'] },
  );
  const without = (words) => [...new Set(found.printed.map((line) => line.replace(words, '')))];
  assert.deepEqual(without(/timer|message| /g).sort(), ['ab', 'ba']);
  assert.deepEqual(without(/\b[ab]\b| /g), ['timermessage']);
});

test('during an animation, a frame can fall due between any two tasks', async (t) => {
  const found = await explore(
    t,
    `requestAnimationFrame(() => requestAnimationFrame(() => {
       requestAnimationFrame(() => console.log('frame'));
       onmessage = () => console.log('message');
       setTimeout(() => { console.log('timer'); postMessage(0, '*'); }, 5);
     }));`,
    { args: ['--host', 'browser', '--runs', '200'] },
  );
  assert.deepEqual(found.printed, [
    'frame timer message',
    'timer frame message',
    'timer message frame',
  ]);
});

test('the shards of a search find between them what the whole finds', async (t) => {
  const text = `for (const name of 'abc') require('fs').stat('.', () => console.log(name));`;
  const shards = await Promise.all(
    ['1/2', '2/2'].map((shard) => explore(t, text, { args: ['--shard', shard] })),
  );
  assert.equal(new Set(shards.flatMap(({ printed }) => printed)).size, 6);
  const whole = await explore(t, text);
  assert.ok(shards.every(({ complete, runs }) => !complete && runs < whole.runs));
});

for (const driver of [
  'agentkeepalive-idle-timeout',
  'archiver-stat-hang',
  'express-session-redirect',
  'fs-extra-poll-twice',
  'json-fs-store-torn-read',
  'mkdirp-shared-parent',
  'write-file-atomic-order',
  'ws-late-listener',
]) {
  test(`the race in ${driver} is found and replayed`, async () => {
    const program = [join(root, 'tests/races', `${driver}.js`), 'racy'];
    const search = await gyre(['explore', '--json', '--bail', ...UNHURRIED, ...program]);
    assert.equal(search.code, 1);
    const { stdout, schedule } = JSON.parse(search.stdout).outcomes.at(-1);
    assert.match(stdout, /^RACE:/);
    const replay = await gyre(['--schedule', schedule, ...program]);
    assert.deepEqual([replay.code, replay.stdout], [1, stdout]);
  });
}

test('on Node 26, all whole files take one trip to the pool, and can be seen half written', async (t) => {
  const text = `const fs = require('fs');
    fs.writeFileSync('f', 'old');
    fs.writeFile('f', 'new', () => {});
    fs.readFile('f', 'utf8', (_, text) => console.log(\`read "\${text}"\`));
    setImmediate(console.log, 'immediate');`;
  const { outcomes, replay } = await explore(t, text, { args: ['--runs', '20'] });
  const early = outcomes.find(({ stdout }) => stdout === 'read "new"\nimmediate\n');
  assert.equal(early.schedule, 'g1-w0.1.5a');
  const { stdout } = await replay({ schedule: 'g1-w0.1.5a-e0.1.mp-w1.1.zm' });
  assert.equal(stdout, 'read ""\nimmediate\n');
});
