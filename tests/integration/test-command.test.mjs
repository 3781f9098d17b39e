// `gyre test`: which tests it runs, how it reports them, and what goes wrong around them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, scratchFolder, startGyre } from '../support/gyre.mjs';
import { BOUNDED, HEAD, assertReplays, testFile, testIn } from '../support/suite.mjs';

const named = (name) => `${HEAD}test('${name}', () => {});`;
const namesIn = async (cwd, ...args) => Object.keys((await testIn(cwd, args)).statuses);

test('files are found by convention, by folder, by name and by shard', async (t) => {
  const cwd = scratchFolder(t, {
    'package.json': '{}',
    'a.test.js': named('a'),
    'test/b.js': named('b'),
    'test/deep/c.ts': named('c'),
    'other.js': named('other'),
    'node_modules/x/x.test.js': named('x'),
  });
  assert.deepEqual(await namesIn(cwd), ['a', 'b', 'c']);
  assert.deepEqual(await namesIn(cwd, 'test/deep', 'other.js'), ['other', 'c']);
  assert.deepEqual(await namesIn(cwd, '--name', '^[ac]$'), ['a', 'c']);
  assert.deepEqual(await namesIn(cwd, '--shard', '1/2'), ['a', 'c']);
  assert.deepEqual(await namesIn(cwd, '--shard', '2/2'), ['b']);
  assert.equal((await testIn(cwd, ['--shard', '4/4'])).code, 0);
  assert.equal((await testIn(join(cwd, 'test'), ['.'])).tests[0].file, 'b.js');
});

test("the test script gives the files, the variables and Node's options", async (t) => {
  const scripts = {
    test: 'eslint --env mocha . && npm run unit -- "spec/*.js"',
    unit: 'cross-env MODE="a b" c8 node --import tsx -r ./setup.js --test-reporter tap --test',
  };
  const cwd = scratchFolder(t, {
    'package.json': JSON.stringify({ scripts }),
    'setup.js': 'globalThis.isSetUp = true;',
    'spec/a.js': `${HEAD}test(process.env.MODE + isSetUp + (require.main === module), () => {});`,
    'b.test.js': named('b'),
  });
  assert.deepEqual(await namesIn(cwd), ['a btruetrue']);
});

test("each of Node's options in a script is honoured, needless or refused", async (t) => {
  const options =
    '--expose_gc --no-deprecation -r "./set up.js" --max-old-space-size=99 --disable-warning X';
  const files = {
    'set up.js': 'globalThis.isSetUp = true;',
    'a.test.js': `${HEAD}test([typeof gc, process.noDeprecation, isSetUp].join(), () => {});`,
  };
  const projectOf = (line) =>
    scratchFolder(t, { ...files, 'package.json': JSON.stringify({ scripts: { test: line } }) });
  for (const line of [`NODE_OPTIONS='${options}' node --test`, `node ${options} --test`]) {
    assert.deepEqual(await namesIn(projectOf(line)), ['function,true,true']);
  }
  for (const line of [
    'NODE_OPTIONS=--loader=./own.mjs node --test',
    'node --loader ./own.mjs --test',
  ]) {
    assert.match((await testIn(projectOf(line))).tests[0].message, /cannot .* --loader/);
  }
});

test('what keeps all tests from running is said', async (t) => {
  const one = { 'a.test.js': named('a') };
  const script = (line) => ({
    ...one,
    'package.json': JSON.stringify({ scripts: { test: line } }),
  });
  for (const [files, args, message, exit = 1] of [
    [{ 'package.json': '{}' }, [], /no test files were found \(the runner is node:test\)/],
    [{ 'a.test.js': '' }, [], /no tests were found/],
    [one, ['--name', 'b'], /no test has a name/],
    [one, ['--name', '('], /^gyre: .*(regular expression|expecting)/i],
    [one, ['b.test.js'], /there is no file or folder b.test.js/],
    [one, ['--runner', 'other'], /--runner takes one of node:test/],
    [one, ['--schedule', 'g1-t5', 'a.test.js'], /no test that this schedule is for/],
    [{ ...script('any-runner'), 'a.test.js': 'it();' }, [], /script `any-runner` starts none of/],
    [script('./test.sh'), [], /1 passed \(node:test/, 0],
    [script('node --permission --test'), [], /cannot honour --permission/],
    [one, ['--schedule', 'g1', 'a.test.js'], /not a schedule from gyre test/, 2],
    [one, ['--junit', 'a.test.js'], /would overwrite a.test.js/, 2],
    [one, ['--junit', 'no/such.xml'], /cannot write no\/such.xml/],
  ]) {
    const { stdout, stderr, code } = await gyre(['test', ...args], {
      cwd: scratchFolder(t, files),
    });
    assert.match(stderr + stdout, message);
    assert.equal(code, exit, String(message));
  }
});

test('a file that does not load, or fails outside its tests, spoils no other', async (t) => {
  const report = await testIn(
    scratchFolder(t, {
      'a.test.js': `require('./missing');`,
      'b.test.mjs': `import { nothing } from 'node:test';`,
      'c.test.js': `${named('c')} after(() => { throw new Error('in a hook'); });`,
      'd.test.js': `${named('d')} require('node:net').createServer().listen(0, '127.0.0.1');`,
      'e.test.js': `${HEAD} describe('e', () => { before(() => { throw new Error('early'); }); test('f'); });`,
      'g.test.js': 'process.exit(0);',
    }),
  );
  const expected = [
    ['a.test.js', /Cannot find module '.\/missing'/],
    ['b.test.mjs', /nothing/],
    ['c'],
    ['c.test.js', /in a hook/],
    ['d'],
    ['d.test.js', /The file never ends/],
    ['e > f', /early/],
    ['g.test.js', /process.exit\(0\) was called/],
  ];
  assert.deepEqual(
    report.statuses,
    Object.fromEntries(expected.map(([name, message]) => [name, message ? 'fail' : 'pass'])),
  );
  for (const [name, message = /^$/] of expected) {
    assert.match(report.named(name).message ?? '', message);
  }
});

test('a test that hangs or ends the process loses no other result', async (t) => {
  const report = await testFile(
    t,
    `test('before', () => {});
    test('exits', () => process.exit(0));
    test('ticks', () => new Promise(() => setInterval(() => {}, 1000)));
    test('is killed', () => { process.kill(process.pid, 'SIGKILL'); });
    describe('together', { concurrency: true }, () => {
      test('innocent', () => sleep(50));
      test('guilty', () => sleep(10).then(() => process.exit(3)));
      test('also innocent', () => sleep(50));
    });
    test('races', async () => assert.equal(await raceRead(10), 'read'));`,
  );
  assert.deepEqual(report.statuses, {
    before: 'pass',
    exits: 'fail',
    ticks: 'fail',
    'is killed': 'fail',
    'together > innocent': 'pass',
    'together > guilty': 'fail',
    'together > also innocent': 'pass',
    races: 'flaky',
  });
  assert.match(report.named('exits').message, /process.exit\(0\) was called\n.*a.test.js:6:/);
  assert.match(report.named('ticks').message, /The test never ends/);
  assert.match(report.named('is killed').message, /signal: Killed/);
  for (const name of ['races', 'ticks']) await assertReplays(report, report.named(name));
});

test("a script's --conditions choose among the imports of a package", async (t) => {
  const cwd = scratchFolder(t, {
    'package.json': JSON.stringify({
      scripts: { test: 'node --conditions=mine --test' },
      imports: { '#name': { mine: './mine.js', default: './other.js' } },
    }),
    'mine.js': "module.exports = 'mine';",
    'a.test.js': `${HEAD}test(require('#name'), () => {});`,
  });
  assert.deepEqual(await namesIn(cwd), ['mine']);
});

test('a test that hangs costs no other of its name the result', async (t) => {
  const report = await testFile(
    t,
    `const hang = () => new Promise(() => setInterval(() => {}, 1000));
    test('same', () => {});
    test('same', async (t) => { await t.test('inner', () => {}); await hang(); });
    test('same', (t) => t.test('inner', () => assert.fail()));
    test('same', async () => assert.equal(await raceRead(10), 'read'));`,
  );
  assert.deepEqual(
    report.tests.map(({ name, status }) => `${name}: ${status}`),
    [
      'same: pass',
      'same: fail',
      'same > inner: pass',
      'same: pass',
      'same > inner: fail',
      'same: flaky',
    ],
  );
  await assertReplays(report, report.tests.at(-1));
});

test('no time is added for a search when the usual runs have taken the limit', async (t) => {
  const cwd = scratchFolder(t, {
    'a.test.js': `${named('a')} require('node:child_process').spawnSync('sleep', ['0.5']);`,
    'b.test.js': `${HEAD}test('b', async () => assert.equal(await raceRead(10), 'read'));`,
  });
  const { status, runs, searched } = (
    await testIn(cwd, ['--time-limit', '0.5', '--jobs', '1'])
  ).named('b');
  assert.deepEqual([status, runs, searched], ['pass', 1, 'partly']);
});

test('the report shows the likeliest flake first, with commands that work', async (t) => {
  const cwd = scratchFolder(t, {
    'my a.test.js': `${HEAD}
      for (const ms of [80, 10]) test('within ' + ms, async () => assert.equal(await raceRead(ms), 'read'));
      test('steady', () => {});`,
  });
  const { stdout, code } = await gyre(['test', '--memory-limit', '500', ...BOUNDED], { cwd });
  assert.equal(code, 1);
  assert.match(stdout, /^FLAKY my a.test.js {2}\(2 flaky, 1 passed; \d+ runs\)\n/);
  assert.match(stdout, /> within 10\n[^]*delay: 10 ms[^]*> within 80\n[^]*delay: 80 ms/);
  assert.match(
    stdout,
    /Tests: {2}2 flaky, 1 passed \(node:test, 1 file\)\nSearch: .* 1 completely/,
  );

  const [, command] = /Replay it: +(.*)/.exec(stdout);
  assert.match(command, / --memory-limit 500 /);
  const replay = await gyre(['-c', command], { program: 'sh', cwd });
  assert.match(replay.stdout, /FAIL {2}my a.test.js > within 10\n/);
});

test('--junit writes names and messages as text', async (t) => {
  const { cwd } = await testFile(
    t,
    `test('<a> & "b"\\x01', () => { throw new Error('</failure>'); });
    test.skip('c');
    test('d', async () => assert.equal(await raceRead(10), 'read'));`,
    [...BOUNDED, '--junit', 'report.xml'],
  );
  const xml = readFileSync(join(cwd, 'report.xml'), 'utf8');
  assert.match(xml, /<testsuite name="a.test.js" tests="3" failures="2" errors="0" skipped="1"/);
  assert.match(xml, /<testcase name="&#60;a&#62; &#38; &#34;b&#34;\ufffd" classname="a.test.js"/);
  assert.match(xml, /<failure type="fail" message="Error: &#60;\/failure&#62;">/);
  assert.match(xml, /<failure type="flaky"[^]*Schedule: g1-/);
});

test('Ctrl-C keeps what is known', async (t) => {
  const cwd = scratchFolder(t, {
    'a.test.js': named('a'),
    'b.test.js': `${HEAD}test('b', () => { require('node:child_process').spawnSync('sleep', ['100']); });`,
  });
  const child = startGyre(['test', '--junit', 'report.xml'], { cwd });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  const { stdout, code } = await child.result;
  assert.match(stdout, /^PASS {2}a.test.js[^]*1 passed[^]*Interrupted, when 1 of the files/);
  assert.match(readFileSync(join(cwd, 'report.xml'), 'utf8'), /<testcase name="a"/);
  assert.equal(code, 130);
});
