// Files as people save them, and what is said when a program cannot run.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

const program = 'const text = `a\nb`;\nconsole.log(JSON.stringify(text));\n';
const printed = { stdout: '"a\\nb"\n', stderr: '', code: 0 };

const forms = {
  'a byte order mark': `\ufeff${program}`,
  CRLF: program.replaceAll('\n', '\r\n'),
  CR: program.replaceAll('\n', '\r'),
  'a shebang': `#!/usr/bin/env gyre\n${program}`,
  'all three': `\ufeff#!/usr/bin/env gyre\n${program}`.replaceAll('\n', '\r\n'),
  'Latin-1 in a comment': Buffer.from(`// caf\xe9\n/* \xe9*/${program}`, 'latin1'),
  'GBK in a comment': Buffer.from(`// \xd6\xd0\xce\xc4\n${program}`, 'latin1'),
  'a last line that is a comment': `${program}// the end`,
};

async function run(cwd, args, input) {
  const { stdout, stderr, code } = await gyre(args, { cwd, input });
  return { stdout, stderr, code };
}

for (const [form, text] of Object.entries(forms)) {
  test(`a file with ${form} runs, however it is loaded`, async (t) => {
    const cwd = await scratchFolder(t, {
      'script.js': text,
      'module.mjs': text,
      'requires.js': "require('./script.js')",
      'imports.mjs': "import './script.js'",
    });
    for (const file of ['script.js', 'module.mjs', 'requires.js', 'imports.mjs']) {
      assert.deepEqual(await run(cwd, [file]), printed, file);
    }
    assert.deepEqual(await run(cwd, ['-'], text), printed);
  });
}

test('an error names its line, however lines end', async (t) => {
  for (const end of ['\n', '\r\n', '\r']) {
    const cwd = await scratchFolder(t, { 'a.js': ['// one', '', 'null.third;', ''].join(end) });
    assert.match((await run(cwd, ['a.js'])).stderr, /a\.js:3\nnull\.third;\n/);
  }
});

test('any name will do, for a file and for its folder', async (t) => {
  for (const name of ['no-extension', 'a b (1)', 'a#b?c', '100%25 %', '事件循环']) {
    const cwd = await scratchFolder(t, {
      [`${name}/${name}`]: "require('./beside.cjs')",
      [`${name}/${name}.mjs`]: "import './beside.cjs'",
      [`${name}/beside.cjs`]: program,
      [`${name}/fails.mjs`]: '\nnull.x',
    });
    assert.deepEqual(await run(cwd, [`${name}/${name}`]), printed, name);
    assert.deepEqual(await run(cwd, [`${name}/${name}.mjs`]), printed, name);
    assert.match((await run(cwd, [`${name}/fails.mjs`])).stderr, /fails\.mjs:2\nnull\.x\n/, name);
  }
});

test('an empty file does nothing', async (t) => {
  const cwd = await scratchFolder(t, { 'empty.js': '', 'empty.mjs': '' });
  for (const args of [['empty.js'], ['empty.mjs'], ['-e', ''], ['-']]) {
    assert.deepEqual(await run(cwd, args, ''), { stdout: '', stderr: '', code: 0 });
  }
});

test('a UTF-16 file is refused by name', async (t) => {
  const cwd = await scratchFolder(t, {
    'little.js': Buffer.from(`\ufeff${program}`, 'utf16le'),
    'big.mjs': Buffer.from(`\ufeff${program}`, 'utf16le').swap16(),
    'unmarked.js': Buffer.from(program, 'utf16le'),
  });
  for (const file of ['little.js', 'big.mjs', 'unmarked.js']) {
    const { stderr, code } = await run(cwd, [file]);
    assert.match(stderr, /UTF-16; save it as UTF-8/);
    assert.ok(stderr.includes(join(cwd, file)), stderr);
    assert.equal(code, 1);
  }
});

test('a missing file is named', async (t) => {
  const cwd = await scratchFolder(t, {});
  for (const file of ['absent.js', 'absent.mjs']) {
    const { stderr, code } = await run(cwd, [file]);
    assert.ok(stderr.startsWith(`Error: Cannot find module '${join(cwd, file)}'`), stderr);
    assert.equal(code, 1);
  }
});

const faults = [
  ['a syntax error', 'a.js', 'let a = 1;\nlet b = (;\n', 2, /^SyntaxError: /],
  ['a syntax error on line 1', 'a.js', 'let b = (;', 1, /^SyntaxError: /],
  ['a block left open', 'a.js', 'if (1) {\n  f();\n\n', 2, /Unexpected end of input/],
  ['a brace too many', 'a.js', 'f();\n}\nf();\n', 2, /^SyntaxError: .*'}'/],
  ['a syntax error after an import', 'a.js', "import 'fs';\nlet b = (;", 2, /^SyntaxError: /],
  ['a thrown error', 'a.js', "\n\nthrow new RangeError('far');", 3, /^RangeError: far$/],
  ['a rethrown error', 'a.js', 'try { f() } catch (e) {\nthrow e }', 2, /^ReferenceError/],
  ['an error through finally', 'a.js', 'try {\nthrow Error() } \nfinally { 1 }', 2, /^Error$/],
  ['a brace that closes nothing', 'a.js', '});\n(function () {', 1, /^SyntaxError: .*'}'/],
  ['an error of the engine', 'a.js', '#!/bin/gyre\r\nnull.x;\r\n', 2, /^TypeError: .*'x'/],
  ['an error in a timer', 'a.mjs', 'setTimeout(() => {\n  nothing();\n});', 2, /^ReferenceError/],
  ['a rejection', 'a.js', "\nPromise.reject(new Error('late'));", 2, /^Error: late$/],
  ['an error after await', 'a.mjs', "await 0;\nthrow new Error('late');", 2, /^Error: late$/],
  ['a bad argument', 'a.js', "\nrequire('path').join(1);", 2, /ERR_INVALID_ARG_TYPE/],
  ['a missing module', 'a.js', "\nrequire('./absent');", 2, /Cannot find module '.\/absent'/],
  ['a missing export', 'a.mjs', "\nimport { nope } from 'path';", 2, /export named 'nope'/],
  ['endless recursion', 'a.js', '\n(function f() { f(); })();', 2, /^RangeError/],
];

for (const [fault, file, text, line, message] of faults) {
  test(`${fault} shows the file, the line and its text`, async (t) => {
    const cwd = await scratchFolder(t, { [file]: text });
    const { stderr, code } = await run(cwd, [file]);
    const [place, shown, caret, , header] = stderr.split('\n');
    assert.ok(place.endsWith(`${join(cwd, file)}:${line}`), stderr);
    assert.equal(shown, text.split(/\r?\n/)[line - 1]);
    assert.match(caret, new RegExp(`^ {0,${shown.length}}\\^+$`));
    assert.match(header, message);
    assert.equal(code, 1);
  });
}

test('a thrown value that is no error is shown with its line', async () => {
  const literal = await gyre(['-e', 'try { throw 1 } catch {}\nthrow { reason: 7 }']);
  assert.match(literal.stderr, /^\[eval\]:2\nthrow \{ reason: 7 \}\n *\^\n\n\{ reason: 7 \}\n$/);
  const other = await gyre(['-e', 'const reason = 7; try { throw 1 } catch { throw reason }']);
  assert.match(other.stderr, /^\[eval\]:1\n.*\n {42}\^\n\n7\n$/);
  assert.deepEqual([other.code, literal.code], [1, 1]);
});

test('a script written for a page gets a hint', async () => {
  const { stderr, code } = await gyre(['-e', 'document.title']);
  assert.match(stderr, /ReferenceError.*document[^]*\nhint: .*--host browser/);
  assert.equal(code, 1);
});
