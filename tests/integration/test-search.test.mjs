// `gyre test`: the verdict of each test.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../support/gyre.mjs';
import { BOUNDED, HEAD, assertReplays, testFile, testIn } from '../support/suite.mjs';

test('a test passes, is skipped, fails or is flaky, whatever the others do', async (t) => {
  const report = await testFile(
    t,
    `test('fails', () => assert.equal(1, 2));
    describe('suite', () => {
      test('races', async () => assert.equal(await raceRead(30), 'read'));
      test('waits', { timeout: 5000 }, async () => { await fs.promises.stat(__filename); });
    });
    test('has slack', async () => assert.equal(await raceRead(500), 'read'));
    test('computes', { timeout: 5000 }, () => console.log(process.pid));
    test.skip('skipped');
    test('skips itself', (t) => t.skip());`,
  );
  assert.deepEqual(report.statuses, {
    fails: 'fail',
    'suite > races': 'flaky',
    'suite > waits': 'pass',
    'has slack': 'pass',
    computes: 'pass',
    skipped: 'skip',
    'skips itself': 'skip',
  });
  assert.deepEqual([report.version, report.runner, report.code], [1, 'node:test', 1]);
  assert.deepEqual([report.named('computes').runs, report.named('computes').complete], [1, true]);
  assert.equal(report.named('suite > waits').complete, true);

  const flaky = report.named('suite > races');
  assert.match(flaky.message, /'late'[^]*\n {4}at .*a\.test\.js:7:/);
  assert.match(flaky.explanation[0], /a\.test\.js:4/);
  assert.equal(flaky.delay, 30);
  await assertReplays(report, flaky);
});

test('a test starts from the state that the earlier ones have left', async (t) => {
  const report = await testFile(
    t,
    `let count = 0;
    test('first', async () => { await fs.promises.writeFile('note', String(++count)); });
    test('second', async () => {
      assert.equal(await fs.promises.readFile('note', 'utf8'), String(count++));
      assert.equal(count, 2);
      await fs.promises.rm('note');
    });`,
  );
  assert.deepEqual([report.statuses, report.code], [{ first: 'pass', second: 'pass' }, 0]);
  assert.ok(report.named('second').runs > 2);
  assert.equal(existsSync(join(report.cwd, 'note')), false);
});

test('a test that fails in the usual order and passes in another is flaky', async (t) => {
  const report = await testFile(
    t,
    `test('a', async () => assert.equal(await raceRead(5), 'late'));`,
  );
  assert.deepEqual(report.statuses, { a: 'flaky' });
  await assertReplays(report, report.named('a'));
});

test('random numbers and the clock are varied', async (t) => {
  const report = await testFile(
    t,
    `test('rare number', () => assert.ok(Math.random() < 0.998));
    test('late number', () => {
      const numbers = Array.from({ length: 50 }, Math.random);
      assert.ok(numbers[49] > 0.1);
    });
    test('any number', () => assert.ok(Math.random() < 1));
    test('any id', () => assert.ok(crypto.randomUUID()));
    test('same time', () => assert.equal(Date.now(), Date.now()));`,
  );
  assert.deepEqual(Object.values(report.statuses), ['flaky', 'flaky', 'pass', 'pass', 'flaky']);
  assert.equal(report.named('any id').complete, false);
  assert.match(report.named('late number').schedule, /-x\d+$/);
  for (const flaky of report.tests.filter(({ schedule }) => schedule)) {
    await assertReplays(report, flaky);
  }
});

test('of nested and concurrent tests, only the one that fails is flaky', async (t) => {
  const report = await testFile(
    t,
    `test('outer', async (t) => {
      await t.test('inner', async () => assert.equal(await raceRead(20), 'read'));
      await t.test('broken', () => assert.fail());
    });
    test('prepares', async (t) => {
      const winner = await raceRead(20);
      await t.test('checks', () => assert.equal(winner, 'read'));
    });
    describe('together', { concurrency: true }, () => {
      test('steady', () => raceRead(40));
      test('racy', async () => assert.equal(await raceRead(20), 'read'));
    });`,
    ['--time-limit', '1000', '--runs', '30'],
  );
  assert.deepEqual(report.statuses, {
    outer: 'pass',
    'outer > inner': 'flaky',
    'outer > broken': 'fail',
    prepares: 'flaky',
    'prepares > checks': 'pass',
    'together > steady': 'pass',
    'together > racy': 'flaky',
  });
  for (const name of ['outer > inner', 'prepares', 'together > racy']) {
    await assertReplays(report, report.named(name));
  }
});

test('of several ways to fail, the one that needs the least delay is shown', async (t) => {
  const report = await testFile(
    t,
    `test('a', async () => { for (const ms of [80, 40, 7]) assert.equal(await raceRead(ms), 'read'); });`,
  );
  assert.equal(report.named('a').delay, 7);
  await assertReplays(report, report.named('a'));
});

test('a stall between two reads of the clock is shown at its least', async (t) => {
  const report = await testFile(t, `test('a', () => assert.ok(-Date.now() + Date.now() < 41));`);
  assert.equal(report.named('a').delay, 41);
  await assertReplays(report, report.named('a'));
});

test('reads of the clock are varied in each test, however many came before', async (t) => {
  const report = await testFile(
    t,
    `for (const name of ['a', 'b', 'c']) test(name, () => {
      for (let i = 0; i < 5; i++) Date.now();
      assert.equal(Date.now(), Date.now());
    });`,
  );
  assert.deepEqual(report.statuses, { a: 'flaky', b: 'flaky', c: 'flaky' });
});

test('tests of one name are told apart', async (t) => {
  const report = await testFile(
    t,
    `for (const ms of [500, 10]) test('same', async () => assert.equal(await raceRead(ms), 'read'));`,
  );
  assert.deepEqual(
    report.tests.map(({ status }) => status),
    ['pass', 'flaky'],
  );
  await assertReplays(report, report.tests[1]);
});

test('a test that hangs only in another order is flaky', async (t) => {
  const report = await testFile(
    t,
    `test('a', async () => {
      if ((await raceRead(10)) === 'late') await new Promise(() => setInterval(() => {}, 1000));
    });`,
  );
  assert.match(report.named('a').message, /never ends/);
  await assertReplays(report, report.named('a'));
});

test('tests with workers get their verdicts, also beside one that is alive already', async (t) => {
  const report = await testFile(
    t,
    `const { Worker } = require('node:worker_threads'), { once } = require('node:events');
    const echo = "const { parentPort: p } = require('worker_threads'); p.on('message', (m) => p.postMessage(m))";
    let worker;
    const ask = () => (worker.postMessage('hi'), once(worker, 'message').then(([text]) => text));
    test('starts', async () => { worker = new Worker(echo, { eval: true }); await ask(); });
    test('asks', async () => assert.equal(await ask(), 'hi'));
    test('hurries', async () => assert.equal(await Promise.race([ask(), sleep(20)]), 'hi'));
    after(() => worker.terminate());`,
    ['--time-limit', '1000', '--runs', '12'],
  );
  assert.deepEqual(report.statuses, { starts: 'pass', asks: 'pass', hurries: 'flaky' });
  await assertReplays(report, report.named('hurries'));
});

test('so do tests with children', async (t) => {
  const report = await testFile(
    t,
    `const { spawn } = require('node:child_process'), { once } = require('node:events');
    let cat;
    before(() => { cat = spawn('cat'); });
    for (const word of ['one', 'two']) {
      test(word, async () => {
        cat.stdin.write(word);
        assert.equal(String(await once(cat.stdout, 'data')), word);
      });
    }
    test('races', async () => {
      cat.stdin.end();
      await once(cat, 'close');
      assert.equal(Math.random() < 0.999, true);
    });`,
    ['--time-limit', '1000', '--runs', '20'],
  );
  assert.deepEqual(report.statuses, { one: 'pass', two: 'pass', races: 'flaky' });
  assert.equal(report.named('two').complete, false);
  assert.match(report.named('two').note, /does not control/);
});

test('a forked run that signals its own process id reaches itself', async (t) => {
  const report = await testFile(
    t,
    `const { pid } = process;
    test('a', async () => { if ((await raceRead(10)) === 'late') process.kill(pid, 'SIGKILL'); });
    test('b', () => {});`,
  );
  assert.deepEqual(report.statuses, { a: 'flaky', b: 'pass' });
  assert.match(report.named('a').message, /signal: Killed/);
});

test('files that run at once may listen on one port', async (t) => {
  const text = `${HEAD}
    const server = require('node:http').createServer((_, response) => response.end(__filename));
    before(() => new Promise((resolve) => server.listen(43117, '127.0.0.1', resolve)));
    after(() => server.close());
    test('serves', async () => assert.equal(await (await fetch('http://127.0.0.1:43117')).text(), __filename));`;
  const cwd = scratchFolder(t, { 'a.test.js': text, 'b.test.js': text, 'c.test.js': text });
  const { tests, code } = await testIn(cwd, [
    '--jobs',
    '3',
    '--runs',
    '10',
    '--time-limit',
    '1000',
  ]);
  assert.deepEqual([tests.map(({ runs }) => runs), code], [[10, 10, 10], 0]);
});

test('tests that find no room for a snapshot get one when their file runs again', async (t) => {
  const { tests } = await testFile(
    t,
    `describe('many', { concurrency: true }, () => {
      for (let i = 0; i < 135; i++) test('t' + i, () => fs.promises.stat(__filename));
    });`,
    ['--jobs', '64', '--runs', '2', '--time-limit', '1000'],
  );
  assert.deepEqual(
    tests.map(({ status, runs }) => `${status} ${runs}`),
    Array(135).fill('pass 2'),
  );
});

test('--runs 1 is the usual order alone, and --max-delay bounds a delay', async (t) => {
  const text = `test('a', async () => assert.equal(await raceRead(150), 'read'));`;
  const usual = (await testFile(t, text, ['--runs', '1', '--max-delay', '200'])).named('a');
  assert.deepEqual([usual.status, usual.runs, usual.searched], ['pass', 1, 'partly']);
  assert.deepEqual((await testFile(t, text)).statuses, { a: 'pass' });
  const report = await testFile(t, text, [...BOUNDED, '--max-delay', '200']);
  await assertReplays(report, report.named('a'));
});

test('what a test prints is nothing outside it, and a replay shows it', async (t) => {
  const report = await testFile(
    t,
    `test('logs', (t, done) => fs.write(1, 'written\\n', done));
    test('races', async () => { console.log('logged'); assert.equal(await raceRead(9), 'read'); });`,
  );
  assert.deepEqual([report.stderr, report.named('logs').complete], ['', true]);
  assert.equal((await report.replay(report.named('races'))).stderr, 'written\nlogged\n');
});

test('a replay writes a page for the viewer', async (t) => {
  const report = await testFile(
    t,
    `test('a', async () => assert.equal(await raceRead(9), 'read'));`,
  );
  const { statuses } = await report.replay(report.named('a'), '--trace', 'flake.html');
  assert.deepEqual(statuses, { a: 'fail' });
  assert.match(readFileSync(join(report.cwd, 'flake.html'), 'utf8'), /^<!doctype html>/i);
});
