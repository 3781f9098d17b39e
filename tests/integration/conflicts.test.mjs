// gyre explore names what the reordered tasks both touched.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { UNHURRIED, explore } from '../support/explore.mjs';
import { gyre, root, scratchFolder } from '../support/gyre.mjs';

const PRELUDE = `const fs = require('fs'), { stat } = fs.promises, sleep = require('timers/promises').setTimeout;\n`;

const LOST_UPDATE = `${PRELUDE}const account = { balance: 100 }, log = [];
let calls = 0;
async function withdraw(amount) {
  log.push(++calls);
  const before = account.balance;
  await stat('.');
  account.balance = before - amount;
  log.push(++calls);
}
Promise.all([withdraw(10), sleep(20).then(() => withdraw(20))]).then(() => {
  if (account.balance !== 70) throw new Error('lost');
});`;

const firstFailure = async (t, text, options) =>
  (await explore(t, text, { args: ['--bail', '--jobs', '1'], ...options })).failure;

test('a lost update is named, and the counter and the log beside it are not', async (t) => {
  const { conflicts, delay, cause, race, schedule } = await firstFailure(t, LOST_UPDATE);
  assert.deepEqual(conflicts, [
    '`account.balance` was read at main.js:6 before it was written at main.js:8. ' +
      'So main.js:6 found 100, where a passing order finds 90.',
  ]);
  assert.deepEqual([delay, cause], [20, 1]);
  assert.deepEqual([race.passing.schedule, race.failing.schedule], ['g1', schedule]);
  const lane = ({ steps }) =>
    steps.map((s) => `${s.conflict ? '>' : ''}${s.step} ${s.access} ${s.value} :${s.line}`);
  assert.deepEqual(lane(race.passing).slice(0, 3), [
    '1 read 100 :6',
    '>2 write 90 :8',
    '>3 read 90 :6',
  ]);
  assert.deepEqual(lane(race.failing).slice(0, 4), [
    '1 read 100 :6',
    '>3 read 100 :6',
    '>2 write 90 :8',
    '4 write 80 :8',
  ]);
});

const RACES = {
  'a variable that is never written, since the run has crashed': [
    `let isReady = false;
     fs.stat('.', () => (isReady = true));
     setTimeout(() => isReady || fail(), 5);`,
    /^`isReady` was read at main.js:4 before it could be written at main.js:3/,
  ],
  'a private field that an older result overwrites': [
    `class Box { #shown;
       async show(text) { await stat('.'); this.#shown = text; }
       check() { if (this.#shown !== 'new') fail(); } }
     const box = new Box();
     Promise.all([box.show('old'), sleep(5).then(() => box.show('new'))]).then(() => box.check());`,
    /^`this.#shown` was written at main.js:3 by two tasks.* main.js:4 found 'old'/,
  ],
  'a property that is overwritten, and that nothing reads': [
    `const view = {};
     const show = (text) => stat('.').then(() => { view.text = text; return text; });
     Promise.race([show('old'), show('new')]).then((first) => (process.exitCode = +(first === 'new')));`,
    /^`view.text` was written at main.js:3 by two tasks/,
  ],
  "a map's entry": [
    `const cache = new Map(); let loads = 0;
     async function get(key) { if (cache.has(key)) return;
       await stat('.'); cache.set(key, ++loads); }
     Promise.all([get('a'), get('b'), sleep(5).then(() => get('a'))]).then(() => loads === 2 || fail());`,
    /^the entry 'a' of `cache` was read by `has` at main.js:3 before it was changed by `set` at main.js:4/,
  ],
  "an array's order": [
    `const results = [];
     Promise.all(['a', 'b'].map((name) => stat('.').then(() => results.push(name))))
       .then(() => require('assert').deepEqual(results, ['a', 'b']));`,
    /^`results` was changed by `push` at main.js:3 by two tasks/,
  ],
  'a listener that comes too late': [
    `const { EventEmitter, once } = require('events'), job = new EventEmitter();
     setTimeout(() => job.emit('done'), 5);
     stat('.').then(() => once(job, 'done')).then(() => (process.exitCode = 0));
     process.exitCode = 1;`,
    /^the 'done' event of `job` was emitted at main.js:3 before it was given a listener at main.js:4/,
  ],
  'a promise that is settled twice': [
    `new Promise((resolve, reject) => { setTimeout(() => reject(new Error('late')), 5);
       fs.stat('.', () => resolve()); });`,
    /^a promise was rejected at main.js:2 before it could be resolved at main.js:3/,
  ],
  'a folder that is not there yet': [
    `fs.mkdir('out', () => {});
     fs.open('out/a.txt', 'w', (error) => error && fail());`,
    /^the folder `out` was looked for at main.js:3 before it could be created at main.js:2/,
  ],
  "a variable of a worker's": [
    `if (require('worker_threads').isMainThread) new (require('worker_threads').Worker)(__filename);
     else { let isReady = false;
       fs.stat('.', () => (isReady = true));
       setTimeout(() => isReady || fail(), 5); }`,
    /^`isReady` was read at main.js:5 before it (was|could be) written at main.js:4/,
  ],
};

for (const [name, [text, expected]] of Object.entries(RACES)) {
  test(`the conflict is ${name}`, async (t) => {
    assert.match((await firstFailure(t, PRELUDE + text)).conflicts[0], expected);
  });
}

test('events and requests are called by their names', async (t) => {
  const { conflicts, explanation } = await firstFailure(
    t,
    `let isOpen = true;
     const server = require('http').createServer((request, response) => {
       response.end(); server.close(); if (!isOpen) process.exitCode = 1;
     }).listen(0, '127.0.0.1', () => {
       require('http').get({ port: server.address().port, path: '/buy', agent: false, host: '127.0.0.1' }).end();
       setTimeout(() => (isOpen = false), 30);
     });`,
  );
  assert.match(conflicts[0], /^`isOpen` was written at main.js:6 before it was read at main.js:3/);
  assert.match(
    explanation[0],
    /^(the 'connection' event of `server.listen`|the request `GET \/buy`|`socket.connect`)/,
  );
});

test('a failure has its smallest delay, although a longer one is found first', async (t) => {
  const { failure } = await explore(
    t,
    `${PRELUDE}let a, b;
     fs.stat('.', () => (a = true)); setTimeout(() => a || process.exit(1), 200);
     setTimeout(() => { fs.stat('.', () => (b = true)); setTimeout(() => b || process.exit(1), 7); }, 300);`,
    { args: ['--jobs', '1'] },
  );
  assert.deepEqual([failure.delay, failure.race.subject], [7, '`b`']);
});

test('failures of one cause are reported once, and those of another apart', async (t) => {
  const cwd = scratchFolder(t, {
    'main.js': `${PRELUDE}let a, b, ticks = 0;
      fs.stat('.', () => { a = true; if (ticks) { console.log(ticks); process.exit(1); } });
      for (const ms of [10, 20, 30]) setTimeout(() => a || ticks++, ms);
      setTimeout(() => { fs.stat('.', () => (b = true));
        setTimeout(() => a && !b && process.exit(2), 5); }, 900);`,
  });
  const { stdout } = await gyre(['explore', ...UNHURRIED, 'main.js'], { cwd });
  assert.equal(stdout.match(/FAILS/g).length, 2);
  assert.match(stdout, /Smallest delay: 10 ms\n +The same cause gives 2 more outcomes\./);
  assert.match(stdout, /4 failing/);
});

test('the command in the report makes a trace with both orders', async (t) => {
  const cwd = scratchFolder(t, { 'main.js': LOST_UPDATE });
  const { stdout } = await gyre(['explore', '--bail', ...UNHURRIED, 'main.js'], { cwd });
  assert.match(stdout, /\n +> read +100 +main.js:6 +after the timer set at main.js:11\n/);
  const command = stdout.match(/See it: (.*)/)[1].replace('race.html', 'race.json');
  await gyre(['-c', command], { cwd, program: 'sh' });
  const { race } = JSON.parse(readFileSync(join(cwd, 'race.json'), 'utf8'));
  assert.equal(race.subject, '`account.balance`');
  const refused = await gyre(['trace', '--race', '-o', 'a.html', 'main.js'], { cwd });
  assert.match(refused.stderr, /--race needs --schedule/);
});

// What the comment at the top of each driver blames. `numRunning` counts archiver's lstat calls.
const BLAMED = {
  'agentkeepalive-idle-timeout': /^`this.freeSockets\[.*\]` was read .* before it was written/,
  'archiver-stat-hang': /^`numRunning` was read .* found 1, where a passing order finds 0/,
  'express-session-redirect':
    /^the file `\S+sessions\S+json` was looked for .* before it was replaced/,
  'fs-extra-poll-twice': /^`calls` was written/,
  'json-fs-store-torn-read': /^the file `\S+7.json` was read .* found ''/,
  'mkdirp-shared-parent': /^the folder `\S+build` was looked for .* before it was created/,
  'write-file-atomic-order': /^the file `\S+state.json` was replaced .* found '{"revision":1}'/,
  'ws-late-listener':
    /^the 'message' event of `socket` was emitted .* before it was given a listener/,
};

for (const [driver, blamed] of Object.entries(BLAMED)) {
  test(`the conflict of ${driver} is named`, async () => {
    const args = [
      'explore',
      '--json',
      '--bail',
      '--jobs',
      '1',
      ...UNHURRIED,
      `${driver}.js`,
      'racy',
    ];
    const { stdout } = await gyre(args, { cwd: join(root, 'tests/races') });
    assert.match(JSON.parse(stdout).outcomes.at(-1).conflicts[0], blamed);
  });
}
