// gyre explore as a tool: its report, its tokens, and programs that misbehave.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNHURRIED, explore } from '../support/explore.mjs';
import { gyre, gyrePath, root, runScript, scratchFolder, startGyre } from '../support/gyre.mjs';

/** Does `mishap` if the stat is later than the timer. */
const racing = (mishap) => `const fs = require('fs');
let isReady = false;
fs.stat('.', () => (isReady = true));
setImmediate(() => setImmediate(() => setTimeout(() => {
  if (isReady) console.log('fine'); else { ${mishap} }
}, 20)));
`;
const THROWS = racing(`throw new Error('not ready')`);

test('a failure is explained in the terms of the program', async (t) => {
  const { code, failure, outcomes, runs, version } = await explore(t, THROWS);
  assert.deepEqual([code, version, outcomes.length, outcomes[0].schedule], [1, 1, 2, 'g1']);
  assert.equal(outcomes[0].count + failure.count, runs);
  assert.deepEqual(failure.explanation, [
    '`fs.stat` at main.js:3 finished after the timer set at main.js:4',
  ]);
  assert.match(failure.stderr, /Error: not ready/);
});

test('the commands in the report replay the failure in a shell', async (t) => {
  const name = `it's a $test.js`;
  const cwd = scratchFolder(t, { [name]: racing(`console.log(process.argv[2]); process.exit(3)`) });
  const { stdout } = await gyre(
    ['explore', '--host', 'node10', '--no-warnings', name, '`one` two'],
    { cwd },
  );
  assert.match(stdout, /FAILS, exit 3.*\n.*line 1:\n +- fine\n +\+ `one` two\n/);
  assert.match(stdout, /Replay: .* --host node10 --no-warnings /);
  assert.match(stdout, /2 outcomes, 1 failing\.\nThe search is complete/);
  for (const [, command] of stdout.matchAll(/(?:Replay|See it): (.*)/g)) {
    const replay = await gyre(['-c', command], { cwd, program: 'sh' });
    assert.deepEqual([replay.code, replay.stdout], [3, '`one` two\n']);
  }
  assert.ok(existsSync(join(cwd, 'race.html')));
});

test('an explanation names modules, pages and files as people know them', async (t) => {
  const explain = async (name, text) =>
    (await explore(t, text, { name, args: ['--bail'] })).failure.explanation;
  const module = THROWS.replace("const fs = require('fs')", "import fs from 'fs'");
  assert.deepEqual(await explain('é d/m 1.mjs', module), [
    '`fs.stat` at é d/m 1.mjs:3 finished after the timer set at é d/m 1.mjs:4',
  ]);
  const two = `for (const [code, name] of ['a', 'b'].entries())
    require('fs').stat(name, () => process.exit(code));`;
  assert.deepEqual(await explain('main.js', two), [
    '`fs.stat` (a) at main.js:2 finished after `fs.stat` (b) at main.js:2',
  ]);
});

test("a page's trace is not written over the page", async (t) => {
  const page = `<script>let got; fetch('x').then(() => (got = true));
    setTimeout(() => got || fail(), 50);</script>`;
  const cwd = scratchFolder(t, { 'race.html': page });
  const { stdout } = await gyre(['explore', '--bail', ...UNHURRIED, 'race.html'], { cwd });
  assert.match(stdout, /Because:\n.* at race.html:\d/);
  await gyre(['-c', stdout.match(/See it: (.*)/)[1]], { cwd, program: 'sh' });
  assert.ok(existsSync(join(cwd, 'race.trace.html')));
});

test('a search needs few descriptors', async (t) => {
  const cwd = scratchFolder(t, { 'main.js': THROWS });
  const command = [
    '-c',
    'ulimit -n 64 && "$0" explore --jobs 2 --time-limit 100 main.js',
    gyrePath,
  ];
  const { stdout } = await gyre(command, { cwd, program: 'sh' });
  assert.match(stdout, /2 outcomes, 1 failing/);
});

test('a trace under a schedule marks the delay', async (t) => {
  const found = await explore(t, racing('process.exitCode = 1'));
  await found.replay(found.failure, 'trace', '-o', 'race.json');
  const { events } = JSON.parse(readFileSync(join(found.cwd, 'race.json'), 'utf8'));
  const delays = events.filter(({ type }) => type === 'delay');
  assert.deepEqual(
    delays.map(({ label, line }) => [label, line]),
    [['fs.stat', 3]],
  );
});

test('a failure keeps only the delays that it needs', async (t) => {
  const { failure } = await explore(
    t,
    `const order = [];
     for (const name of 'abcd') require('fs').stat('.', () => order.push(name));
     process.on('exit', () => (process.exitCode = +(order[0] === 'c')));`,
    { args: ['--bail'] },
  );
  assert.equal(failure.explanation.length, 2);
});

test('tokens of version 1 keep their meaning', async () => {
  const text = `require('fs').stat('.', () => console.log('stat'));
    setImmediate(console.log, 'immediate'); setTimeout(console.log, 10, 'timer');`;
  for (const [token, order] of Object.entries({
    g1: 'stat immediate timer',
    'g1-r0.1.ua': 'immediate stat timer',
    'g1-r0.z.ua': 'immediate timer stat',
    'g1-m5-r0.z.ua': 'immediate stat timer',
    'g1-s0.1.vb': 'timer stat immediate',
    'g1-l1000-s0.1.vb-r0.z.ua': 'timer immediate stat',
  })) {
    const { stdout, stderr } = await runScript(text, { args: ['--schedule', token] });
    assert.deepEqual([token, stdout.trim().replaceAll('\n', ' '), stderr], [token, order, '']);
  }
});

test('a token that no longer fits says where', async () => {
  const args = ['--schedule', 'g1-r0.z.ua'];
  const changed = await runScript(`require('fs').access('.', () => console.log('ok'))`, { args });
  assert.deepEqual([changed.code, changed.stdout], [0, 'ok\n']);
  assert.match(changed.stderr, /no longer fits the program at delay 1 of 1: "fs.access" is now/);
  assert.match((await runScript('', { args })).stderr, /delay 1 of 1: the run ended before/);
});

test('wrong usage is one line and exit 2', async () => {
  const tokens = [
    '',
    'g2',
    'g1-',
    'g1-r0.0.ua',
    'g1-s0.z.vb',
    'g1-r01.1.ua',
    'g1-r99999999999.1.ua',
  ];
  const flags = [
    '--shard=0/2',
    '--shard=3/2',
    '--shard=1',
    '--jobs=0',
    '--runs=0',
    '--schedule=g1',
  ];
  for (const args of [
    ...tokens.map((token) => ['--schedule', token]),
    ...flags.map((flag) => ['explore', flag]),
  ]) {
    const { code, stdout, stderr } = await runScript('console.log(1)', { args });
    assert.deepEqual([args, code, stdout], [args, 2, '']);
    assert.match(stderr, /^gyre: .*\n$/);
  }
});

test('outputs that differ fail only with --strict', async (t) => {
  const text = racing(`console.log('late')`);
  assert.equal((await explore(t, text)).code, 0);
  assert.equal((await explore(t, text, { args: ['--strict'] })).code, 1);
});

for (const [what, mishap, fate, exit] of [
  ['an endless loop', 'for (;;);', 'step-limit', 124],
  ['an endless chain of jobs', '(function f() { queueMicrotask(f); })()', 'step-limit', 124],
  ['an endless interval', 'setInterval(() => {}, 5)', 'step-limit', 124],
  ['a port left open', 'new MessageChannel().port1.onmessage = () => {}', 'stuck', 124],
  ['a server left open', `require('http').createServer().listen(0, '127.0.0.1')`, undefined, 124],
  ['a crash', `process.kill(process.pid, 'SIGKILL')`, 'signal', 137],
]) {
  test(`${what} is an outcome, and its replay ends too`, async (t) => {
    const found = await explore(t, racing(mishap), { args: ['--bail', '--max-steps', '3000'] });
    assert.deepEqual([found.code, found.failure.exit], [1, exit]);
    if (fate) assert.equal(found.failure.fate, fate);
    const replay = await found.replay(found.failure);
    assert.equal(replay.signal ? 137 : replay.code, exit);
  });
}

test('a busy worker that is terminated later is no failure', async (t) => {
  const found = await explore(
    t,
    `const worker = new (require('worker_threads').Worker)('for (;;);', { eval: true });
     setTimeout(() => worker.terminate(), 200);`,
    { args: ['--runs', '2'] },
  );
  assert.equal(found.code, 0);
});

test('a busy worker does not keep a late message waiting for ever', async (t) => {
  const found = await explore(
    t,
    `const { Worker, parentPort } = require('worker_threads');
     if (parentPort) for (parentPort.postMessage(0); ; );
     const worker = new Worker(__filename).on('message', () => worker.terminate());`,
    { args: ['--runs', '8', '--max-delay', '20'] },
  );
  assert.deepEqual([found.code, found.runs, found.notes], [0, 8, []]);
});

test('time and random numbers are made up under a schedule, and only there', async (t) => {
  const text = `const { randomBytes, randomUUID } = require('crypto');
    console.log(Date.now(), randomBytes(8), randomUUID());`;
  const found = await explore(t, text);
  assert.equal((await found.replay(found.outcomes[0])).stdout, found.outcomes[0].stdout);
  assert.notEqual((await runScript(text)).stdout, (await runScript(text)).stdout);
});

test('each of ten values of Math.random is tried, and its token replays', async (t) => {
  const found = await explore(
    t,
    `const shard = Math.floor(Math.random() * 10);
     console.log(shard);
     if (shard === 0) process.exitCode = 1;`,
  );
  assert.deepEqual([found.code, found.complete, found.printed.join('')], [1, true, '0123456789']);
  assert.deepEqual(found.failure.explanation, [
    '`Math.random()` gave less than 0.001, at main.js:1',
  ]);
  for (const outcome of found.outcomes) {
    assert.equal((await found.replay(outcome)).stdout, outcome.stdout);
  }
});

test('varied numbers make no ids collide, and too many of them deny completeness', async (t) => {
  const ids = (
    count,
  ) => `const ids = Array.from({ length: ${count} }, () => Math.random().toString(36).slice(2));
    if (new Set(ids).size < ids.length || ids.includes('')) throw new Error('not unique');`;
  const two = await explore(t, ids(2));
  assert.deepEqual([two.code, two.complete], [0, true]);
  const many = await explore(t, ids(100));
  assert.deepEqual([many.code, many.complete, many.end], [0, false, 'gaps']);
  assert.match(many.notes.join(), /Math\.random/);
});

test('random numbers do not crowd out a race', async (t) => {
  const text = `for (let n = 0; n < 60; n++) process.nextTick(Math.random); ${THROWS}`;
  assert.equal((await explore(t, text, { args: ['--runs', '20', '--jobs', '1'] })).code, 1);
});

test('a search says why it ended', async (t) => {
  for (const [end, text, args] of [
    ['exhausted', THROWS, []],
    ['bail', THROWS, ['--bail']],
    ['runs', THROWS, ['--runs', '2']],
    ['endless', 'for (;;);', ['--max-steps', '1000']],
  ]) {
    assert.equal((await explore(t, text, { args })).end, end);
  }
});

test('a search with no time for a second order proves nothing, and exits 3', async (t) => {
  const slow = `require('child_process').spawnSync('sleep', ['0.2']); ${THROWS}`;
  const args = ['--time-limit', '0.1'];
  const { code, end, inconclusive, runs, cwd } = await explore(t, slow, { args });
  assert.deepEqual([code, end, inconclusive, runs], [3, 'time-limit', true, 1]);
  const { stdout } = await gyre(['explore', ...args, 'main.js'], { cwd });
  assert.match(stdout, /--time-limit was reached before a second order.*\nIt proves nothing/);
});

test('a usual run that outlasts the search is not called endless', async () => {
  const slow = `require('child_process').spawnSync('sleep', ['100'])`;
  const { code, stdout } = await runScript(slow, { args: ['explore', '--time-limit', '0.1'] });
  assert.equal(code, 3);
  assert.match(stdout, /the usual one: it was still running[^]* 0 failing/);
});

test('polling for a slow child does not count towards --max-steps', async (t) => {
  const text = `let isDone = false;
    require('child_process').spawn('sleep', ['0.2'], { stdio: 'ignore' }).on('exit', () => (isDone = true));
    (function poll() { if (!isDone) setImmediate(poll); })();`;
  const found = await explore(t, text, { args: ['--runs', '1', '--max-steps', '20000'] });
  assert.deepEqual([found.code, found.outcomes[0].fate], [0, 'exit']);
});

test('what is not controlled is reported, and denies completeness', async (t) => {
  const child = await explore(t, `require('child_process').spawnSync('true')`);
  assert.deepEqual([child.code, child.complete], [0, false]);
  assert.match(child.notes[0], /child process/);

  const unsteady = await explore(t, `console.log(process.pid); ${THROWS}`);
  assert.deepEqual([unsteady.complete, unsteady.outcomes.map(({ exit }) => exit)], [false, [0, 1]]);
  assert.match(unsteady.notes[0], /output differs between runs of one schedule/);
});

test('runs that disturb each other raise no false alarm', async (t) => {
  const found = await explore(
    t,
    `const fs = require('fs');
     fs.mkdirSync('lock');
     require('child_process').spawnSync('sleep', ['0.2']);
     fs.rmdirSync('lock');
     fs.stat('.', () => {}); fs.stat('.', () => {});`,
    { args: ['--real-files', '--jobs', '2', '--runs', '4'] },
  );
  assert.equal(found.code, 0);
  assert.match(found.notes.join(), /went on with one job/);
});

test('Ctrl-C prints what was found and leaves no process', async (t) => {
  const cwd = scratchFolder(t, {
    'main.js': racing(`
      const child = require('child_process').spawn('sleep', ['100'], { detached: true });
      const { ppid } = process;
      const runs = fs.readFileSync('/proc/' + ppid + '/task/' + ppid + '/children', 'utf8');
      fs.writeFileSync('draft', JSON.stringify([ppid, child.pid, ...runs.trim().split(' ')]));
      fs.renameSync('draft', 'pids');`),
  });
  const search = startGyre(['explore', '--real-files', '--jobs', '1', ...UNHURRIED, 'main.js'], {
    cwd,
  });
  while (!existsSync(join(cwd, 'pids'))) await sleep(10);
  search.kill('SIGINT');
  const { code, stdout } = await search.result;
  assert.equal(code, 130);
  assert.match(stdout, /the usual one: exit 0.*\n +fine\n[^]*it was interrupted/);
  const pids = JSON.parse(readFileSync(join(cwd, 'pids'), 'utf8'));
  assert.deepEqual(
    pids.filter((pid) => existsSync(`/proc/${pid}`)),
    [],
  );
});

test('a mocha suite runs under it', async (t) => {
  const cwd = scratchFolder(t);
  writeFileSync(
    join(cwd, 'cache.test.js'),
    `it('has loaded by then', (done) => {
      let loaded = false;
      require('fs').stat('.', () => (loaded = true));
      setTimeout(() => done(loaded ? undefined : new Error('not loaded')), 50);
    });`,
  );
  const mocha = [join(root, 'tests/packages/node_modules/mocha/bin/mocha.js'), 'cache.test.js'];
  const { stdout } = await gyre(['explore', '--json', '--bail', ...UNHURRIED, ...mocha], { cwd });
  const { outcomes } = JSON.parse(stdout);
  assert.match(outcomes[0].stdout, /1 passing/);
  assert.match(outcomes.at(-1).stdout, /1 failing[^]*not loaded/);
  const replay = await gyre(['--schedule', outcomes.at(-1).schedule, ...mocha], { cwd });
  assert.deepEqual([replay.code, replay.stdout], [1, outcomes.at(-1).stdout]);
});
