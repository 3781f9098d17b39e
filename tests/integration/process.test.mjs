// How a program ends, and what it is warned of. GYRE may name Node 26, which passes too.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gyre, runScript, scratchFolder } from '../support/gyre.mjs';

describe('the exit code, and what the exit event is told', { concurrency: 2 }, () => {
  for (const [script, told, expected = told] of [
    ['', 0],
    ['process.exitCode = 42', 42],
    ['process.exitCode = 42; process.exit()', 42],
    ['process.exitCode = 42; process.exit(0)', 0],
    ['process.exit("3")', 3],
    ['process.exit(258)', 258, 2],
    ['process.exit(1.5)', 1],
    ['try { process.exit(3) } finally { process.exit(4) }', 3],
    ['(async () => process.exit(3))(); process.exit(4)', 3],
    ['process.exitCode = 42; throw new Error()', 1],
    ['Promise.reject(new Error())', 1],
    ['process.on("exit", () => { process.exitCode = 5 }); throw new Error()', 1, 5],
    ['process.on("exit", () => process.exit(5))', 0, 5],
    ['process.on("beforeExit", () => { throw new Error() })', 1],
    ['process.on("uncaughtException", () => {}); throw new Error()', 0],
    ['process.on("uncaughtException", () => { throw 2 }); throw 1', '', 7],
    ['process._fatalException = undefined; throw 1', '', 6],
    ['process.reallyExit(9)', '', 9],
    ['await new Promise(() => {})', 13],
  ]) {
    test(script || 'an empty program', async () => {
      const listener = 'process.on("exit", (code) => process.stdout.write(`${code}`));';
      const { stdout, code } = await runScript(listener + script);
      assert.deepEqual([stdout, code], [`${told}`, expected]);
    });
  }
});

describe('--unhandled-rejections', { concurrency: 2 }, () => {
  const script = `
    const log = (word) => () => process.stdout.write(word + ' ');
    process.on('uncaughtException', log('uncaught')).on('warning', log('warning'));
    Promise.reject(1);
    setImmediate(() => process.on('unhandledRejection', log('heard')) && Promise.reject(2));`;
  for (const [mode, events, code = 0] of [
    ['throw', 'uncaught heard'],
    ['strict', 'uncaught warning warning uncaught heard'],
    ['warn', 'warning warning heard warning warning'],
    ['warn-with-error-code', 'warning warning heard', 1],
    ['none', 'heard'],
  ]) {
    test(mode, async () => {
      const result = await runScript(script, { args: [`--unhandled-rejections=${mode}`] });
      assert.deepEqual([result.stdout.trim(), result.code], [events, code]);
    });
  }
});

test('a warning goes to standard error, unless an option says otherwise', async () => {
  const script = `(function old() {
    process.emitWarning('gone', { type: 'DeprecationWarning', code: 'X1', detail: 'more' });
  })()`;
  const run = (...args) => runScript(script, { args });
  const heading = String.raw`^\(node:\d+\) \[X1\] DeprecationWarning: gone\n`;
  assert.match((await run()).stderr, new RegExp(`${heading}more\n`));
  assert.match((await run('--trace-warnings')).stderr, new RegExp(`${heading} +at old `));
  assert.equal((await run('--no-warnings')).stderr, '');
  assert.equal((await run('--no-deprecation')).stderr, '');
  assert.equal((await run('--throw-deprecation')).code, 1);
});

test('a signal that nobody hears ends the process, with no exit event', async () => {
  const script = `process.on('exit', console.log).kill(process.pid); setInterval(() => {}, 1000)`;
  const { stdout, signal } = await gyre(['-e', script]);
  assert.deepEqual([stdout, signal], ['', 'SIGTERM']);
});

test('the environment holds strings, and children inherit changes', async () => {
  const script = `
    process.env.ADDED = 1;
    delete process.env.REMOVED;
    const seen = child_process.execSync('echo $GIVEN $ADDED $REMOVED');
    console.log(typeof process.env.ADDED, String(seen).trim());`;
  const { stdout } = await gyre(['-e', script], { env: { GIVEN: 'é=1', REMOVED: 'x' } });
  assert.equal(stdout, 'string é=1 1\n');
});

test('packages can tell that this is Node', async () => {
  const probes = `[String(process), process.release.name, parseInt(process.versions.node) >= 24,
    process.getBuiltinModule('node:fs') === require('fs'), process.getBuiltinModule('nope')].join()`;
  assert.equal((await gyre(['-p', probes])).stdout, '[object process],node,true,true,\n');
});

test('a program starts in a folder that has been removed', async (t) => {
  const script = `
    fs.rmdirSync(process.cwd());
    console.log(String(child_process.execFileSync(process.execPath, ['-p', 'process.platform'])));`;
  assert.equal((await gyre(['-e', script], { cwd: scratchFolder(t) })).stdout.trim(), 'linux');
});

test('a failed chdir names both folders', async (t) => {
  const cwd = scratchFolder(t);
  const { stderr } = await gyre(['-e', 'process.chdir("none")'], { cwd });
  assert.ok(stderr.includes(`ENOENT: no such file or directory, chdir '${cwd}' -> 'none'`), stderr);
});

test('the environment and the umask refuse what they cannot hold', async () => {
  const { stdout } = await runScript(`
    for (const attempt of [
      () => Object.defineProperty(process.env, 'A', { get() {} }),
      () => Object.defineProperty(process.env, 'A', { value: 'fixed' }),
      () => process.umask('089'),
    ]) {
      try { attempt(); } catch (error) { console.log(error.code); }
    }
    console.log('A' in process.env);`);
  const refusal = 'ERR_INVALID_OBJECT_DEFINE_PROPERTY';
  assert.equal(stdout, `${refusal}\n${refusal}\nERR_INVALID_ARG_VALUE\nfalse\n`);
});

test('argv0 starts the program again, and a test double can replace _kill', async () => {
  const script = `
    process._kill = (pid, signal) => console.log(pid === process.pid, signal);
    process.kill(process.pid, 'SIGHUP');
    const code = 'process.availableMemory() > 0 && process.constrainedMemory() >= 0';
    console.log(String(child_process.execFileSync(process.argv0, ['-p', code])).trim());`;
  assert.equal((await gyre(['-e', script])).stdout, 'true 1\ntrue\n');
});

test('a worker follows its own execArgv, and warns through its own stream', async () => {
  const { stdout, stderr } = await runScript(`
    const code = '(function old() { process.emitWarning("gone"); })()';
    const options = { eval: true, stderr: true, execArgv: ['--trace-warnings'] };
    const worker = new (require('worker_threads').Worker)(code, options);
    worker.stderr.pipe(process.stdout);`);
  assert.match(stdout, /^\(node:\d+\) Warning: gone\n +at old /);
  assert.equal(stderr, '');
});
