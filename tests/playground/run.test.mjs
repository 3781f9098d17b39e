// window.gyre.run with programs that misbehave, or ask for what a page cannot give.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { FILE, openPlayground, run } from './page.mjs';

test('the file is at most 2.5 MB gzipped', () => {
  assert.ok(gzipSync(readFileSync(FILE)).length <= 2_500_000);
});

test('a runaway program ends with a message, and the page lives on', async (t) => {
  const page = await openPlayground(t);
  const soon = { timeLimit: 1500 };
  for (const [code, message, options] of [
    ['for (;;);', /ran for too long/, soon],
    ['setInterval(() => {}, 10)', /ran for too long/, soon],
    ['(function again() { queueMicrotask(again); })()', /ran for too long/, soon],
    ['(function deeper() { deeper(); })()', /RangeError: Maximum call stack/],
    ['(function deeper() { [1].map(deeper); })()', /RangeError: Maximum call stack/],
    ['JSON.parse("[".repeat(1e6))', /stack/],
    ['for (const all = []; ; ) all.push(new Uint8Array(2e7))', /memory limit of 256 MB/],
    ['for (const line = "x".repeat(1e6); ; ) console.log(line)', /more than 32 MB/],
    ['new MessageChannel().port1.onmessage = () => {}', /something that cannot come/],
  ]) {
    const { stderr, exit } = await run(page, code, options);
    assert.match(stderr, message, code);
    assert.equal(exit, 1, code);
  }
  const sum = 'const sum = (n) => n && n + sum(n - 1); console.log(sum(1000))';
  assert.deepEqual(await run(page, sum), { stdout: '500500\n', stderr: '', exit: 0 });
});

test('what is missing says so by name', async (t) => {
  const page = await openPlayground(t);
  for (const [code, name] of [
    ['require("child_process").execSync("true")', 'Child processes'],
    ['fetch("http://example.test/")', 'the network'],
    ['require("zlib").gzipSync("a")', 'zlib'],
    ['require("crypto").createHash("sha256")', 'libcrypto'],
    ['new Intl.NumberFormat()', 'ICU'],
    ['process.env.TZ = "Asia/Shanghai"', 'time zone Asia/Shanghai'],
  ]) {
    assert.match((await run(page, code)).stderr, new RegExp(`${name}.* not in the playground`));
  }
  assert.match((await run(page, 'let a: 1', { name: 'a.ts' })).stderr, /TypeScript.* not in the/);
  await assert.rejects(run(page, '', { hots: 'node' }), /no option "hots"/);
  await assert.rejects(run(page, '', { name: '../a.js' }), /not a file's name/);
  assert.match((await run(page, '', { host: 'deno' })).stderr, /node, node10 or browser/);
});

test('what needs a locale refuses, and gives no wrong answer', async (t) => {
  const page = await openPlayground(t);
  const classes = ['Collator', 'DateTimeFormat', 'ListFormat', 'PluralRules', 'Segmenter'];
  for (const call of [
    '"a".localeCompare("B")',
    '"I".toLocaleLowerCase("tr")',
    '"i".toLocaleUpperCase("tr")',
    '1234.5.toLocaleString()',
    '1234n.toLocaleString()',
    '[1234].toLocaleString()',
    'Int16Array.of(1234).toLocaleString()',
    'new Date().toLocaleString()',
    'new Date().toLocaleDateString()',
    'new Date().toLocaleTimeString()',
    'new Intl.RelativeTimeFormat()',
    'Intl.supportedValuesOf("currency")',
    ...classes.map((name) => `new Intl.${name}()`),
  ]) {
    const { stdout, stderr } = await run(page, `console.log(${call})`);
    assert.equal(stdout, '', call);
    assert.match(stderr, /ICU.* not in the playground/, call);
  }
});

test('each run has a folder of its own, with just its file', async (t) => {
  const page = await openPlayground(t);
  const code = `\ufeffconst fs = require('fs');\r\nconsole.log(fs.readdirSync('.'));\r\nfs.writeFileSync('left', '');`;
  for (const name of ['你好 a.js', '-b.js']) {
    assert.equal((await run(page, code, { name })).stdout, `[ '${name}' ]\n`);
  }
});

test('a browser that cannot suspend WebAssembly lacks only workers', async () => {
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
  const { Process } = await import('../../playground/worker/process.js');
  const module = new WebAssembly.Module(readFileSync(FILE.replace(/[^/]+$/, 'wasm/gyre.wasm')));
  const printed = async (words, code) => {
    const process = new Process(module, 60_000);
    await process.run(['gyre', ...words, 'a.js'], [['a.js', code]]);
    return Buffer.concat([...process.state.output[1], ...process.state.output[2]]).toString();
  };
  const usual = ['run', '--schedule', 'g1'];
  assert.equal(await printed(usual, 'setTimeout(console.log, 5000, "late")'), 'late\n');
  assert.match(await printed(['explore'], 'console.log(1)'), /1 outcome/);
  const worker = 'new (require("worker_threads").Worker)("", { eval: true })';
  assert.match(await printed(usual, worker), /Workers need a browser that/);
});
