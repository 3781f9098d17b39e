// What recorded cases cannot judge: standard error, gyre's limits, and virtual time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

test('an object nested a million deep is logged, or cut short', async () => {
  const { stdout, code } = await runScript(`
    let object = {};
    for (let i = 0; i < 1e6; i++) object = { object };
    console.log(object);
    console.dir(object, { depth: null });`);
  assert.equal(code, 0);
  assert.ok(stdout.startsWith('{ object: { object: { object: [Object] } } }\n'));
  assert.match(stdout, /Inspection interrupted prematurely/);
});

test('complaints go to standard error', async () => {
  const { stdout, stderr } = await runScript(`
    console.warn('warn', 1);
    console.error({ error: true });
    console.assert(false, '%s apples', 2);
    (function caller() { console.trace('here'); })();`);
  assert.equal(stdout, '');
  assert.match(
    stderr,
    /^warn 1\n\{ error: true \}\nAssertion failed: 2 apples\nTrace: here\n {4}at caller \(.*main\.js:5/,
  );
});

test('FORCE_COLOR colours numbers, but not text', async () => {
  const { stdout } = await runScript(`console.log('text', 1);`, { env: { FORCE_COLOR: '1' } });
  assert.equal(stdout, 'text \x1b[33m1\x1b[39m\n');
});

test('random bytes repeat under a schedule, and not in a plain run', async () => {
  const script = `
    const { randomBytes, randomInt } = require('node:crypto');
    console.log(randomBytes(8), randomInt(1e9), crypto.randomUUID());`;
  const twice = async (args) => {
    const runs = await Promise.all([runScript(script, { args }), runScript(script, { args })]);
    return runs.map(({ stdout }) => stdout);
  };
  const [first, second] = await twice(['--schedule', 'g1']);
  assert.match(first, /^<Buffer /);
  assert.equal(first, second);
  assert.notEqual(...(await twice([])));
});

test("console.time and the loop's utilization follow virtual time", async () => {
  const script = `
    console.time('wait');
    setTimeout(() => {
      console.timeEnd('wait');
      console.log(Math.round(performance.eventLoopUtilization().idle / 1000));
    }, 90_500);`;
  const { stdout } = await runScript(script, { args: ['--virtual-time'] });
  assert.match(stdout, /^wait: 1:30\.\d{3} \(m:ss\.mmm\)\n9[01]\n$/);
});

test('a missing API throws an error that names it', async () => {
  const { stdout } = await runScript(`
    for (const call of [require('node:v8').getHeapSnapshot, require('node:crypto').ECDH.convertKey]) {
      try { call(); } catch (error) { console.log(error.message); }
    }`);
  assert.equal(
    stdout,
    'v8.getHeapSnapshot is not supported in gyre\n' +
      'crypto.ECDH.convertKey is not supported in gyre\n',
  );
});

test('a program may exit while a key is being derived', async () => {
  const { stdout, stderr, code } = await runScript(`
    require('node:crypto').pbkdf2('secret', 'salt', 1e4, 32, 'sha256', () => console.log('late'));
    process.exit(3);`);
  assert.deepEqual({ stdout, stderr, code }, { stdout: '', stderr: '', code: 3 });
});

test('what loggers and test runners do as they load is harmless', async () => {
  const { stdout, stderr } = await runScript(`
    const cluster = require('cluster').on('message', () => {});
    const copy = Object.create(Object.getPrototypeOf(process));
    process.constructor.call(copy);
    console.log(cluster.isPrimary, cluster.listenerCount('message'), process.constructor.name);`);
  assert.equal(stdout, 'true 1 process\n', stderr);
});
