// How require and import find and load code. Each program checks itself.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

const json = JSON.stringify;
const named = (name) => `module.exports = ${json(name)};`;

const project = {
  'package.json': json({
    name: 'app',
    exports: { './self': './lib/plain.js' },
    imports: { '#lib/*': './lib/*.js', '#dependency': 'legacy', '#fs': { node: 'fs' } },
  }),
  'lib/plain.js': named('plain'),
  'lib/folder/index.js': named('index'),
  'lib/data.json': '\ufeff{"answer": 42}',
  'lib/broken.json': '{"answer": }',
  'lib/names.cjs': "exports.own = 1; module.exports = { ...require('./more.cjs') };",
  'lib/more.cjs': 'exports.more = 2;',
  'lib/detected.js': 'export const kind = "module"; export default import.meta.url;',
  'lib/awaits.mjs': 'await 0; export const ready = true;',
  'lib/whole.mjs': 'const whole = [1]; export { whole as "module.exports" };',
  'lib/ping.js': "exports.early = 1; exports.seen = require('./pong');",
  'lib/pong.js': "module.exports = Object.keys(require('./ping'));",
  'lib/even.mjs': "import { odd } from './odd.mjs'; export const even = (n) => !n || odd(n - 1);",
  'lib/odd.mjs': "import { even } from './even.mjs'; export const odd = (n) => !!n && even(n - 1);",
  'lib/half.mjs': "import './other-half.mjs'; import './absent.mjs';",
  'lib/other-half.mjs': "import './half.mjs';",
  'lib/back.cjs': "try { require('../main.mjs'); } catch ({ code }) { exports.code = code; }",
  'node_modules/legacy/package.json': json({ main: 'dist/entry' }),
  'node_modules/legacy/dist/entry.js': named('legacy'),
  'node_modules/@scope/dual/package.json': json({
    type: 'module',
    exports: {
      '.': { import: './import.js', require: './require.cjs' },
      './*': './all/*.cjs',
      './private/*': null,
      './fallback': ['bad:target', './require.cjs'],
      './escape': '../outside.js',
    },
  }),
  'node_modules/@scope/dual/import.js': 'export default "imported";',
  'node_modules/@scope/dual/require.cjs': named('required'),
  'node_modules/@scope/dual/all/a/b.cjs': named('pattern'),
};

function program(title, file, body) {
  const head = file.endsWith('.mjs')
    ? "import assert from 'node:assert/strict';"
    : "const assert = require('node:assert/strict');";
  test(title, async (t) => {
    const cwd = await scratchFolder(t, { ...project, [file]: `${head}${body}; console.log('ok')` });
    const { stdout, stderr, code } = await gyre([file], { cwd });
    assert.deepEqual([stdout, code], ['ok\n', 0], stderr);
  });
}

program(
  'require finds files, folders and packages',
  'main.js',
  `const expected = {
    './lib/plain': 'plain', './lib/folder': 'index', './lib/folder/': 'index', legacy: 'legacy',
    '@scope/dual': 'required', '@scope/dual/a/b': 'pattern', '@scope/dual/fallback': 'required',
    'app/self': 'plain', '#lib/plain': 'plain', '#dependency': 'legacy',
  };
  for (const [request, value] of Object.entries(expected)) assert.equal(require(request), value);
  assert.deepEqual(require('./lib/data'), { answer: 42 });
  assert.deepEqual(require('./lib/ping').seen, ['early'])`,
);

program(
  "require fails with Node's codes",
  'main.js',
  `const expected = {
    absent: 'MODULE_NOT_FOUND', './lib/plain/': 'MODULE_NOT_FOUND', test: 'MODULE_NOT_FOUND',
    '@scope/dual/absent': 'MODULE_NOT_FOUND', 'node:absent': 'ERR_UNKNOWN_BUILTIN_MODULE',
    '@scope/dual/private/x': 'ERR_PACKAGE_PATH_NOT_EXPORTED', '': 'ERR_INVALID_ARG_VALUE',
    '@scope/dual/escape': 'ERR_INVALID_PACKAGE_TARGET', '#absent': 'ERR_PACKAGE_IMPORT_NOT_DEFINED',
    '@scope/dual/../x': 'ERR_INVALID_MODULE_SPECIFIER', './lib/awaits.mjs': 'ERR_REQUIRE_ASYNC_MODULE',
  };
  for (const [request, code] of Object.entries(expected)) assert.throws(() => require(request), { code });
  assert.throws(() => require(7), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => require('./lib/broken'), { name: 'SyntaxError', message: /broken.json: Unexpected token/ });
  assert.deepEqual(module.children, [])`,
);

program(
  'the main module is a module like any other',
  'main.js',
  `assert.deepEqual([require.main, process.mainModule, this], [module, module, exports]);
  assert.deepEqual([module.id, module.loaded, module.parent], ['.', false, null]);
  assert.equal(module.paths[0], __dirname + '/node_modules');
  assert.ok(module instanceof module.constructor);
  assert.equal(require.cache[__filename], module);
  const file = require.resolve('./lib/more.cjs');
  const first = require(file);
  assert.equal(require.cache[file].parent, module);
  delete require.cache[file];
  assert.notEqual(require(file), first);
  assert.equal(require.resolve('./plain', { paths: ['lib'] }), __dirname + '/lib/plain.js');
  assert.equal(require.resolve.paths('fs'), null)`,
);

program(
  'packages can patch the loader',
  'main.js',
  `const Module = require('module');
  const { _load, _resolveFilename } = Module;
  Module._load = (request, ...rest) => (request === 'fs' ? 'fake' : _load(request, ...rest));
  assert.equal(require('fs'), 'fake');
  Module._resolveFilename = (request, ...rest) => _resolveFilename(request.replace('@/', './lib/'), ...rest);
  require.extensions['.js'] = (target, file) => target._compile('exports.file = __filename', file);
  assert.deepEqual(require('@/plain'), { file: __dirname + '/lib/plain.js' });
  Module.prototype.require = () => 'patched';
  assert.equal(require('path'), 'patched');
  assert.deepEqual(['node:test', 'test', 'fs/promises'].map(Module.isBuiltin), [true, false, true])`,
);

program(
  'require loads ES modules',
  'main.js',
  `const detected = require('./lib/detected');
  assert.deepEqual([detected.kind, detected.__esModule], ['module', true]);
  assert.deepEqual(require('./lib/whole.mjs'), [1]);
  assert.equal(require('./lib/even.mjs').even(4), true)`,
);

program(
  'import takes every format',
  'main.mjs',
  `import dual from '@scope/dual';
  import legacy from '#dependency';
  import fs, { readFileSync } from '#fs';
  import data from './lib/data.json' with { type: 'json' };
  import { more } from './lib/names.cjs';
  import url, { kind } from './lib/detected.js';
  import { ready } from './lib/awaits.mjs';
  import { createRequire } from 'module';
  assert.deepEqual([dual, legacy, more, kind, ready], ['imported', 'legacy', 2, 'module', true]);
  assert.equal(readFileSync, fs.readFileSync);
  assert.equal(data, createRequire(import.meta.url)('./lib/data.json'));
  assert.equal(url, import.meta.resolve('./lib/detected.js'));
  assert.equal((await import(url + '?again')).default, url + '?again');
  assert.deepEqual([import.meta.main, import.meta.filename], [true, process.argv[1]]);
  assert.equal((await import('data:text/javascript;base64,' + btoa('export default 5'))).default, 5)`,
);

program(
  "import fails with Node's codes, and may be tried again",
  'main.mjs',
  `const expected = {
    absent: 'ERR_MODULE_NOT_FOUND', './lib/plain': 'ERR_MODULE_NOT_FOUND',
    './lib/folder': 'ERR_UNSUPPORTED_DIR_IMPORT', './lib/data.json': 'ERR_IMPORT_ATTRIBUTE_MISSING',
    'unknown:a.js': 'ERR_UNSUPPORTED_ESM_URL_SCHEME', './lib%2Fplain.js': 'ERR_INVALID_MODULE_SPECIFIER',
    './lib/half.mjs': 'ERR_MODULE_NOT_FOUND', './lib/other-half.mjs': 'ERR_MODULE_NOT_FOUND',
  };
  for (const [specifier, code] of Object.entries(expected)) await assert.rejects(import(specifier), { code });
  assert.equal((await import('./lib/data.json', { with: { type: 'json' } })).default.answer, 42)`,
);

program(
  'require refuses a cycle into a module that is being evaluated',
  'main.mjs',
  `import { even } from './lib/even.mjs';
  import { code } from './lib/back.cjs';
  import { createRequire } from 'module';
  const require = createRequire(import.meta.url);
  assert.equal(code, 'ERR_REQUIRE_CYCLE_MODULE');
  assert.throws(() => require('./main.mjs'), { code });
  assert.equal(require('./lib/even.mjs').even, even)`,
);

program(
  'vm runs scripts here and in other realms',
  'main.js',
  `const vm = require('vm');
  const sandbox = vm.createContext({ count: 1 });
  vm.runInContext('count++; var declared = 1; assigned = []; let hidden; function f() {}', sandbox);
  sandbox.declared = 5;
  assert.equal(new vm.Script('declared + count').runInContext(sandbox), 7);
  assert.deepEqual(Object.keys(sandbox).sort(), ['assigned', 'count', 'declared', 'f']);
  assert.equal(sandbox.assigned instanceof Array, false);
  assert.equal(vm.runInNewContext('typeof process'), 'undefined');
  assert.match(vm.runInThisContext('new Error().stack', { filename: 'x', lineOffset: 4 }), /at x:5:/);
  assert.equal(vm.compileFunction('return a * 2', ['a'])(4), 8);
  assert.throws(() => new vm.Script('('), SyntaxError)`,
);

program(
  'every built-in module loads',
  'main.js',
  "for (const name of require('module').builtinModules) assert.ok(require(name), name)",
);

test('a missing API is named when it is called', async () => {
  const { stderr } = await gyre(['-e', "require('dgram').createSocket('udp4')"]);
  assert.match(stderr, /dgram\.createSocket is not supported/);
});

test('a program is found by its real path, or without its extension', async (t) => {
  const cwd = await scratchFolder(t, { 'real/index.js': 'console.log(__filename)' });
  symlinkSync('real/index.js', join(cwd, 'link'));
  for (const path of ['link', 'real', 'real/index']) {
    assert.equal((await gyre([path], { cwd })).stdout, `${join(cwd, 'real/index.js')}\n`);
  }
});

test('text from the command line is a script, or else a module', async (t) => {
  const cwd = await scratchFolder(t, project);
  const script = "var a = 1; console.log(this.a, __filename, path.sep, require('legacy'))";
  assert.equal((await gyre(['-e', script], { cwd })).stdout, '1 [eval] / legacy\n');
  const input = "import name from 'legacy'; console.log(await name)";
  assert.equal((await gyre(['-'], { cwd, input })).stdout, 'legacy\n');
});

test('--import evaluates modules in turn, after --require and before the program', async (t) => {
  const cwd = scratchFolder(t, {
    'slow.mjs': "await new Promise((done) => setTimeout(done, 1)); console.log('slow')",
    'node_modules/next/index.js': "console.log('next')",
    'first.js': "console.log('first')",
    'fails.mjs': "throw new Error('in a preload')",
    'main.js': `process.nextTick(console.log, 'tick');
      Promise.resolve().then(() => console.log('job', require.main === module));`,
  });
  const flags = ['--import', './slow.mjs', '--import=next', '-r', './first.js'];
  const run = await gyre([...flags, 'main.js'], { cwd });
  assert.equal(run.stdout, 'first\nslow\nnext\njob true\ntick\n');
  assert.equal((await gyre(['--import=next', '-p', '1'], { cwd })).stdout, 'next\n1\n');
  const failed = await gyre(['--import=./fails.mjs', 'main.js'], { cwd });
  assert.deepEqual([failed.code, failed.stdout], [1, '']);
  assert.match(failed.stderr, /Error: in a preload/);
});

test('--conditions chooses among the exports of a package', async (t) => {
  const cwd = scratchFolder(t, {
    'node_modules/p/package.json': '{"exports": {"development": "./a.js", "default": "./b.js"}}',
    'node_modules/p/a.js': "module.exports = 'a'",
    'node_modules/p/b.js': "module.exports = 'b'",
    'main.js': "import('p').then((p) => console.log(p.default, require('p')))",
  });
  assert.equal((await gyre(['main.js'], { cwd })).stdout, 'b b\n');
  assert.equal((await gyre(['-C', 'development', 'main.js'], { cwd })).stdout, 'a a\n');
});

test('a required file with no extension may be CommonJS in a package of ES modules', async (t) => {
  const cwd = scratchFolder(t, { 'package.json': json({ type: 'module' }), plain: named('plain') });
  assert.equal((await gyre(['-p', "require('./plain')"], { cwd })).stdout, 'plain\n');
});

test('a module keeps the path of a link only if that is asked for', async (t) => {
  const cwd = scratchFolder(t, {
    'real/main.js': `const folderOf = (path) => path.split('/').at(-2);
      import(process.cwd() + '/link/module.mjs').then(({ url }) =>
        console.log([__filename, require(process.cwd() + '/link/script'), url].map(folderOf).join()));`,
    'real/script.js': 'module.exports = __filename;',
    'real/module.mjs': 'export const { url } = import.meta;',
  });
  symlinkSync('real', join(cwd, 'link'));
  const folders = async (words, env) =>
    (await gyre([...words, 'link/main.js'], { cwd, env })).stdout;
  assert.equal(await folders([]), 'real,real,real\n');
  assert.equal(await folders(['--preserve-symlinks']), 'real,link,link\n');
  assert.equal(await folders(['--preserve-symlinks-main']), 'link,real,real\n');
  assert.equal(await folders([], { NODE_PRESERVE_SYMLINKS: '1' }), 'real,link,link\n');
});

test('a preload can replace runMain, and what it adds to all objects is in no package', async (t) => {
  const cwd = scratchFolder(t, {
    'preload.js': `const Module = require('module'), { runMain } = Module;
      Module.runMain = (path) => { console.log('starts'); runMain(path); };
      Object.assign(Object.prototype, { type: 'module', main: 'absent', exports: './absent' });`,
    'main.js': `console.log(require('bare')); import('bare').then((it) => console.log(it.default));`,
    'node_modules/bare/package.json': '{}',
    'node_modules/bare/index.js': named('bare'),
  });
  const { stdout } = await gyre(['-r', './preload.js', 'main.js'], { cwd });
  assert.equal(stdout, 'starts\nbare\nbare\n');
});
