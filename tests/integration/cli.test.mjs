// The command line.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, gyrePath, runScript, scratchFolder } from '../support/gyre.mjs';

async function printed(args, options) {
  const { stdout, stderr, code } = await gyre(args, options);
  assert.equal(code, 0, stderr);
  return stdout.trimEnd();
}

test('--help and --version answer on standard output', async () => {
  assert.match(await printed(['--help']), /--host/);
  assert.match(await printed(['--version']), /\d+\.\d+\.\d+/);
});

test('the help of a command lists only options that it takes', async () => {
  for (const command of ['run', 'trace', 'compare', 'doctor', 'explore', 'test']) {
    const help = await printed([command, '--help']);
    const options = [
      ...help.replace('=MODE', '=warn').matchAll(/^ {2}(?:-\w, )?(--[\w=-]+)( \w)?/gm),
    ];
    const words = options.flatMap(([, option, value]) => (value ? [option, '1'] : [option]));
    assert.equal(words.at(-1), '--help');
    assert.equal(await printed([command, ...words]), help);
    assert.equal(words.includes('--junit'), command === 'test');
  }
});

test('wrong usage is one line that names the fault, and exit 2', async () => {
  for (const [fault, ...args] of [
    ['no file'],
    ['--nonsense', '--nonsense', 'a.js'],
    ['mars', '--host', 'mars', 'a.js'],
    ['-e', '-e'],
    ['-r', '-r'],
    ['--virtual-time', '--virtual-time=yes', 'a.js'],
    ['much', '--memory-limit', 'much', 'a.js'],
    ['--click', '--click', 'button', 'a.js'],
    ['page', '--host', 'node', 'a.html'],
    ['often', '--unhandled-rejections=often', 'a.js'],
    ['--no-warnings', '--no-warnings', 'a.html'],
  ]) {
    const { stdout, stderr, code } = await gyre(args);
    assert.match(stderr, /^gyre: .+\n$/);
    assert.ok(stderr.includes(fault), stderr);
    assert.deepEqual([stdout, code], ['', 2]);
  }
});

test("whatever follows the file is the script's", async (t) => {
  const script = 'console.log(JSON.stringify(process.argv))';
  const cwd = scratchFolder(t, { 'main.js': script, '-odd.js': script });
  const after = ['--host', 'two words', '', '-e', '中'];
  for (const start of [['main.js'], ['run', 'main.js'], ['--host=node10', '--', '-odd.js']]) {
    const argv = JSON.parse(await printed([...start, ...after], { cwd }));
    assert.deepEqual(argv, [gyrePath, join(cwd, start.at(-1)), ...after]);
  }
});

test('a program may be text on the command line or on standard input', async () => {
  assert.equal(await printed(['-e', 'console.log(process.argv.slice(1))', 'a']), "[ 'a' ]");
  assert.equal(await printed(['-pe', '6 * 7']), '42');
  assert.equal(await printed(['-p', 'path.basename("a/b")']), 'b');
  assert.equal(await printed(['-'], { input: 'console.log(typeof require)' }), 'function');
  const asModule = ['--input-type=module', '-e', 'console.log(typeof require)'];
  assert.equal(await printed(asModule), 'undefined');
});

test('-r loads modules first, in order, and they can hook the loading of the program', async () => {
  const { stdout } = await runScript('console.log("WORD")', {
    name: 'main.txt',
    args: ['-r', './first.js', '--require=second'],
    files: {
      'first.js': 'console.log("first")',
      'node_modules/second/index.js': `require.extensions['.txt'] = (module, file) =>
        module._compile(require('fs').readFileSync(file, 'utf8').replace('WORD', 'hooked'), file);`,
    },
  });
  assert.equal(stdout, 'first\nhooked\n');
});

test("Node's options reach workers and forked children", async () => {
  const { stdout } = await runScript(
    `const { Worker, isMainThread } = require('worker_threads');
     console.log(typeof gc, process.execArgv.join());
     if (isMainThread && !process.send) {
       new Worker(__filename).on('exit', () => require('child_process').fork(__filename));
     }`,
    { args: ['--expose-gc', '--host', 'node'] },
  );
  assert.equal(stdout, 'function --expose-gc\n'.repeat(3));
});

test('--memory-limit ends a script that grows without end', async () => {
  const script = 'for (const kept = []; ; ) try { kept.push({}); } catch {}';
  const { stderr, code } = await gyre(['--memory-limit', '16', '-e', script]);
  assert.match(stderr, /memory/);
  assert.notEqual(code, 0);
});

test('--real-files and --real-network are refused where files and network are real', async () => {
  for (const flag of ['--real-files', '--real-network']) {
    for (const command of [[], ['--virtual-time'], ['trace'], ['doctor']]) {
      const { code, stderr } = await gyre([...command, flag, '-e', '1']);
      assert.equal(code, 2);
      assert.ok(stderr.startsWith(`gyre: ${flag} is for explore, compare and --schedule`), stderr);
    }
    for (const command of [['explore'], ['compare'], ['trace', '--schedule', 'g1']]) {
      assert.equal((await gyre([...command, flag, '-e', '1'])).code, 0);
    }
  }
});

test('trace writes over an earlier trace, but not over a source file', async (t) => {
  const files = { 'lib.js': 'exports.a = 1', 'data.json': '\ufeff{}', tool: '#!/bin/sh' };
  const cwd = scratchFolder(t, { ...files, 'main.js': `require('./lib'); require('./data')` });
  for (const [name, text] of Object.entries(files)) {
    const { code, stderr } = await gyre(['trace', '-o', name, 'main.js'], { cwd });
    assert.deepEqual([code, readFileSync(join(cwd, name), 'utf8')], [2, text]);
    assert.match(stderr, /-o would overwrite/);
  }
  for (const format of ['json', 'chrome', 'json']) {
    const args = ['trace', '-o', 'trace.json', '--format', format, 'main.js'];
    assert.equal((await gyre(args, { cwd })).code, 0);
  }
});

test('trace --time-limit stops the program, and leaves a whole trace', async () => {
  const trace = (limit, text) =>
    gyre(['trace', '--format=json', '--time-limit', limit, '-e', text]);
  const { code, stdout, stderr } = await trace('0.2', 'setTimeout(() => {}, 1e6)');
  assert.equal(code, 1);
  assert.match(stderr, /stopped after 0\.2 s \(--time-limit\)/);
  assert.equal(JSON.parse(stdout).version, 1);
  assert.equal((await trace('100', 'process.exitCode = 5')).code, 5);
  assert.equal((await trace('0', '1')).code, 2);
});
