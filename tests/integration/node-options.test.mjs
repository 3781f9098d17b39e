// Node's options that come from outside the command line: NODE_OPTIONS and --env-file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gyre, runScript } from '../support/gyre.mjs';

const PRINT_VARIABLES = `console.log(JSON.stringify(Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith('T_')))))`;

async function variables(args, files, env) {
  const { stdout, stderr } = await runScript(PRINT_VARIABLES, { args, files, env });
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

const ENV_FILE = `T_PLAIN=1
# T_COMMENT=1
export T_EXPORTED = two words # note
  T_INDENTED=a=b#c
T_DOUBLE="a\\nb#c" trailing
T_SINGLE='a\\nb'
T_LINES=\`a
T_INSIDE=b\`
T_EMPTY=
no equals sign
=no name
T_UNCLOSED="é`;

test('--env-file reads a file however it was saved', async () => {
  const endingIn = (end) => ENV_FILE.replaceAll('\n', end);
  for (const text of [ENV_FILE, `\ufeff${endingIn('\r\n')}`, endingIn('\r')]) {
    assert.deepEqual(await variables(['--env-file', 'my .env'], { 'my .env': text }), {
      T_PLAIN: '1',
      T_EXPORTED: 'two words',
      T_INDENTED: 'a=b',
      T_DOUBLE: 'a\nb#c',
      T_SINGLE: 'a\\nb',
      T_LINES: 'a\nT_INSIDE=b',
      T_EMPTY: '',
      T_UNCLOSED: '"é',
    });
  }
});

test('a later value wins over an earlier one, and the environment over both', async () => {
  const files = { a: 'T_A=0\nT_A=a\nT_B=a\nT_C=a', b: 'T_B=b\nT_C=b' };
  const found = await variables(['--env-file=a', '--env-file-if-exists=b'], files, { T_C: 'own' });
  assert.deepEqual(found, { T_A: 'a', T_B: 'b', T_C: 'own' });
});

test('a file that cannot be read is named, with the cause', async () => {
  const files = { wide: Buffer.from('\ufeffT_A=1', 'utf16le') };
  for (const [flag, code, message] of [
    ['--env-file=absent', 9, /absent: No such file/],
    ['--env-file=.', 9, /Is a directory/],
    ['--env-file=wide', 9, /wide: it is not UTF-8/],
    ['--env-file-if-exists=absent', 0, /absent not found\. Continuing/],
  ]) {
    const run = await runScript('', { args: [flag], files });
    assert.equal(run.code, code);
    assert.match(run.stderr, message);
  }
});

test('NODE_OPTIONS comes first, and stays out of execArgv', async () => {
  const { stdout, stderr } = await runScript('console.log(typeof gc, process.execArgv.join())', {
    args: ['-r', './second.js'],
    files: { 'a "b".js': 'console.log(1)', 'second.js': 'console.log(2)' },
    env: { NODE_OPTIONS: ' --expose-gc  --require "./a \\"b\\".js" ' },
  });
  assert.deepEqual([stdout, stderr], ['1\n2\nfunction -r,./second.js\n', '']);
});

test('NODE_OPTIONS may come from an env file, and reaches children once', async () => {
  const text = `if (!process.send) require('child_process').fork(__filename);`;
  const files = { '.env': 'NODE_OPTIONS="-r ./first.js"', 'first.js': 'console.log("first")' };
  const { stdout } = await runScript(text, { args: ['--env-file=.env'], files });
  assert.equal(stdout, 'first\nfirst\n');
});

test('NODE_OPTIONS holds in a worker', async () => {
  const text = `new (require('worker_threads').Worker)('console.log(typeof gc)', { eval: true })`;
  const { stdout } = await runScript(text, { env: { NODE_OPTIONS: '--expose-gc' } });
  assert.equal(stdout, 'function\n');
});

test('an option in NODE_OPTIONS that gyre lacks is named, and the others hold', async () => {
  const env = { NODE_OPTIONS: '--icu-data-dir x --expose-gc' };
  const { stdout, stderr } = await runScript('console.log(typeof gc)', { env });
  assert.equal(stdout, 'function\n');
  assert.match(stderr, /^gyre: ignoring --icu-data-dir in NODE_OPTIONS.*\n$/);
  assert.equal((await runScript('', { env, name: 'page.html' })).stderr, '');
});

test('a malformed NODE_OPTIONS is wrong usage', async () => {
  for (const NODE_OPTIONS of ['"-r x', '--require', '--env-file=.env', '--input-type=other']) {
    const { code, stdout } = await runScript('console.log(1)', { env: { NODE_OPTIONS } });
    assert.deepEqual([NODE_OPTIONS, code, stdout], [NODE_OPTIONS, 2, '']);
  }
});

test('with no file, the program is what is piped in', async () => {
  const input = 'console.log(await 1, process.argv.length)';
  const { stdout } = await gyre(['--input-type=module'], { input });
  assert.equal(stdout, '1 1\n');
});

test('a value from a fixed set may be a word of its own, and - stays among the arguments', async () => {
  const input = `Promise.reject(1); console.log(typeof require, process.argv.slice(1));`;
  const env = { NODE_OPTIONS: '--unhandled-rejections none' };
  const { stdout, code } = await gyre(['--input-type', 'module', '-', '--own'], { input, env });
  assert.deepEqual([stdout, code], ["undefined [ '-', '--own' ]\n", 0]);
  const { stderr } = await gyre(['--input-type', 'json', '-'], { input });
  assert.match(stderr, /invalid value for --input-type: 'json'/);
});

test('-p refuses a module, which has no value to print', async () => {
  const { stderr } = await gyre(['--input-type=module', '-p', '1']);
  assert.match(stderr, /ERR_EVAL_ESM_CANNOT_PRINT/);
  const { stdout, code } = await gyre(['-p', 'await 1']);
  assert.deepEqual([stdout, code], ['', 1]);
});
