// TypeScript and JSX.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

const json = JSON.stringify;
const tsconfig = (compilerOptions, rest) => json({ compilerOptions, ...rest });

async function outputOf(text, options) {
  const { stdout, stderr, code } = await runScript(text, { name: 'main.ts', ...options });
  assert.deepEqual({ stderr, code }, { stderr: '', code: 0 });
  return stdout.trimEnd();
}

test('an extension counts in capitals too', async () => {
  const files = { 'PART.TS': 'export const two = <number>2;' };
  const main = `import { two } from './PART.TS'; console.log(two as number);`;
  assert.equal(await outputOf(main, { name: 'MAIN.TS', files }), '2');
});

const LANGUAGE = `
enum Level { Low, High = 5, Next, Name = 'n', Same = Name, Text = \`t\`, Level = 9 }
const enum Flag { A = 1 << 1, B = A | 1 }
namespace Types { export type Id = string; export interface Shape {} }
export namespace util {
  export const one = 1, { two } = { two: 2 };
  export let count = 0;
  export function add(): void;
  export function add(by = one) { count += by; }
  export class Box {}
  export enum Kind { Only }
  export namespace inner { export const util = 'deep'; }
  export type Gone = never;
  const hidden = 3;
}
export namespace util.inner.most { export const depth = 3; }
export namespace util { export namespace inner { export const again = true; } }
function shout() {}
namespace shout { export const most = 11; export import volume = shout.most; }
abstract class Base { abstract size: number; declare tag: string; constructor(protected readonly id: Types.Id) {} }
class Item extends Base { size = 2; constructor(id: string, public price = 3) { super(id); } }
util.add();
util.count += 10;
console.log(JSON.stringify([Level, Flag.B, util, Object.keys(util), shout.volume, new Item('a')]));
`;

test('enums, namespaces and parameter properties run in either kind of module', async () => {
  const expected = [
    { 0: 'Low', 5: 'High', 6: 'Next', 9: 'Level', Low: 0, High: 5, Next: 6 },
    3,
    { one: 1, two: 2, count: 11, Kind: { 0: 'Only', Only: 0 } },
    ['one', 'two', 'count', 'add', 'Box', 'Kind', 'inner'],
    11,
    { id: 'a', price: 3, size: 2 },
  ];
  Object.assign(expected[0], { Name: 'n', Same: 'n', Text: 't', Level: 9 });
  expected[2].inner = { util: 'deep', most: { depth: 3 }, again: true };
  for (const name of ['main.mts', 'main.cts', 'main.ts']) {
    assert.deepEqual(JSON.parse(await outputOf(LANGUAGE, { name })), expected, name);
  }
});

test('class fields are assigned below ES2022, and defined from it on', async () => {
  const text = `class A { set x(v: number) { console.log('set'); } }
    class B extends A { y?: number; x = 1; }
    console.log(Object.keys(new B()), (null as any)?.a ?? 'kept');`;
  const under = (options) => outputOf(text, { files: { 'tsconfig.json': tsconfig(options) } });
  assert.equal(await under({ target: 'ES2020' }), 'set\n[] kept');
  assert.equal(await under({ target: 'es2022' }), "[ 'y', 'x' ] kept");
  assert.equal(await under({ target: 'es5', useDefineForClassFields: true }), "[ 'y', 'x' ] kept");
});

test('assigned fields keep their order, and each copy of a class has its own', async () => {
  const text = `const make = (n: number) => class {
      static a = n
      static { console.log(this.a); }
      #bare?: number; #sum = this.given + n; b = this.#sum; #twice() { return 2 * this.b; }
      get c() { return [this.#bare, this.#twice()]; }
      constructor(private given: number) {}
    };
    console.log([make(1), make(2)].map((Made) => new Made(10).c));`;
  const files = { 'tsconfig.json': tsconfig({ target: 'es2020' }) };
  assert.equal(await outputOf(text, { files }), '1\n2\n[ [ undefined, 22 ], [ undefined, 24 ] ]');
});

const PROJECT = {
  'base/tsconfig.json': tsconfig({ baseUrl: '..', paths: { '@/*': ['gone/*', 'src/*'] } }),
  'tsconfig.json': '\ufeff{ // why\r\n "extends": "./base/tsconfig.json", /* how */ }',
  'src/a.ts': 'export const a: string = "a", b = "b"; export type A = 1; export default 1;',
  'src/a.js': 'throw new Error("the stale build");',
  'src/folder/index.tsx': 'export * from "../a"; import { c } from "../c.mjs"; export { c as d };',
  'src/c.mts': 'export { c }; const c = "c";',
  'src/e.cts': 'import path = require("path"); export = path.basename("/e");',
  'src/data.json': '{"f": "f"}',
  'src/types.ts': 'console.log("never"); export interface T {}',
};

test('imports follow paths, extends, folders and compiled names', async () => {
  const text = `import one, { a, A } from './src/a.js';
    import { b, d } from '@/folder';
    import e from 'src/e.cjs';
    import data from './src/data.json';
    import { T } from './src/types';
    import('@/folder/').then((later) => console.log(one, a, b, d, e, data.f, Object.keys(later)));`;
  for (const type of ['module', 'commonjs', undefined]) {
    const files = { ...PROJECT, 'package.json': json({ type }) };
    assert.equal(await outputOf(text, { files }), "1 a b c e f [ 'a', 'b', 'd' ]", type);
  }
});

test("JavaScript keeps Node's rules, and may name a TypeScript file in full", async () => {
  const text = `console.log(require('./src/c.mts').c, require('./src/e.cts'));
    for (const name of ['./src/c', '@/a']) import(name).catch((error) => console.log(error.code));`;
  assert.equal(
    await outputOf(text, { name: 'main.js', files: PROJECT }),
    'c e\nERR_MODULE_NOT_FOUND\nERR_MODULE_NOT_FOUND',
  );
});

test('a file of no declared kind is the one that it was written as', async () => {
  const order = `process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('job')); export {};`;
  const files = { 'tsconfig.json': tsconfig({ module: 'CommonJS' }) };
  assert.equal(await outputOf(order), 'job\ntick');
  assert.equal(await outputOf(order, { files }), 'tick\njob');
  assert.equal(await outputOf(`await 0; ${order}`, { files }), 'job\ntick');
  assert.equal(await outputOf('import "fs"; console.log(require.main === module);'), 'true');
});

test('as CommonJS, exports are live, hoisted in a cycle, and open to stubs', async () => {
  const files = {
    'a.cts': `import { seen } from './b'; export function early() { return 'early'; }
      export let n = 0; export const bump = () => [n] = [n + 1], got = seen;`,
    'b.jsx': "import { early } from './a.cjs'; export const seen = early();",
    'package.json': json({ type: 'commonjs' }),
  };
  const text = `import * as a from './a.cjs'; a.bump();
    console.log(a.got, a.n, Object.getOwnPropertyDescriptor(a, 'early')!.writable);`;
  assert.equal(await outputOf(text, { name: 'main.cts', files }), 'early 1 true');
});

test('as CommonJS, an import is called with no receiver, wherever its statement begins', async () => {
  const files = {
    'a.cts': 'export function who(this: unknown) { console.log(this); return who; }',
  };
  const text = `import { who } from './a.cjs'
    const before = String
    who()
    if (!before) who()
    else who<1>()()`;
  assert.equal(
    await outputOf(text, { name: 'main.cts', files }),
    'undefined\nundefined\nundefined',
  );
});

test('JSX follows its comments, then tsconfig.json, then the imports of the file', async () => {
  const runtime = (name) => `exports.Fragment = '<>';
    exports.createElement = exports.jsx = exports.jsxs = (tag) => '${name} ' + tag;`;
  const files = {
    'node_modules/react/index.js': runtime('classic'),
    'node_modules/react/jsx-runtime.js': runtime('react'),
    'node_modules/other/jsx-runtime.js': runtime('other'),
  };
  const cases = [
    ['', {}, 'react b react <>'],
    ['import React from "react";', {}, 'classic b classic <>'],
    ['import React from "react";', { jsx: 'react-jsx' }, 'react b react <>'],
    ['', { jsx: 'react-jsx', jsxImportSource: 'other' }, 'other b other <>'],
    ['/** @jsxImportSource other */', { jsx: 'react' }, 'other b other <>'],
    [
      'const h = String;',
      { jsx: 'react', jsxFactory: 'h', jsxFragmentFactory: 'h.name' },
      'b String',
    ],
    ['/* @jsx h */ /* @jsxFrag NaN */ const h = String;', {}, 'b NaN'],
  ];
  for (const [index, [head, options, expected]] of cases.entries()) {
    const output = await outputOf(`${head} console.log(<b>@</b>, <></>);`, {
      name: index % 2 ? 'main.tsx' : 'main.jsx',
      files: { ...files, 'tsconfig.json': tsconfig(options) },
    });
    assert.equal(output, expected, head);
  }
});

test('a tsconfig.json that only refers to others gives way to the one with the file', async () => {
  const files = {
    'tsconfig.json': json({
      files: [],
      references: [{ path: './tools.json' }, { path: './app.json' }],
    }),
    'tools.json': tsconfig({ paths: { x: ['./wrong'] } }, { include: ['tools'] }),
    'app.json': tsconfig({ paths: { x: ['./src/x'] } }, { include: ['src'] }),
    'src/x.ts': 'console.log("found");',
  };
  assert.equal(await outputOf('import "x";', { name: 'src/main.ts', files }), 'found');
});

test('an error has the line, column and text that were written', async () => {
  const line = '  const x: Map<string, 𝒯> = <any>null; throw new Error(`no ${x as string}`);';
  const text = `\ufeff#!/usr/bin/env node\r\nexport function f<𝒯>(): void {\r\n${line}\r\n}\r\nf();`;
  for (const name of ['main.mts', 'main.cts']) {
    const { stderr } = await runScript(text, { name });
    assert.ok(stderr.includes(`${name}:3\n${line}\n`), stderr);
    assert.ok(stderr.includes(`${name}:3:${line.indexOf('new Error') + 1})`), stderr);
  }
});

test('what cannot be run is refused with its file and line', async () => {
  const cases = [
    [
      'class A {\n  @log m() {}\n}',
      /main\.ts:2\n {2}@log m\(\) {}\n {2}\^\n\nSyntaxError: Decorators /,
    ],
    ['for (const accessor of []);\nclass A { accessor x }', /main\.ts:2\n[^]*`accessor` fields/],
    ['let a: number;\nlet b: = 1;', /main\.ts:2\nlet b: = 1;\n {7}\^\n\nSyntaxError/],
    ['let a: number;\nlet b: 1, a: 2;', /main\.ts:2\nlet b: 1, a: 2;\n {10}\^\n\nSyntaxError/],
  ];
  for (const [text, message] of cases) {
    const { stderr, code } = await runScript(text, { name: 'main.ts' });
    assert.match(stderr, message);
    assert.equal(code, 1);
  }
  const files = { 'tsconfig.json': json({ extends: './absent' }) };
  const { stderr } = await runScript('', { name: 'main.ts', files });
  assert.match(stderr, /Cannot use \S+tsconfig\.json: .*absent/);
});

test("workers run it, and the options that ask for Node's or a loader's are accepted", async () => {
  const text = `import { Worker, isMainThread } from 'node:worker_threads';
    if (isMainThread) new Worker(new URL(import.meta.url)); else console.log(1 as number);`;
  const args = ['--import', 'tsx', '-r', 'ts-node/register', '--experimental-strip-types'];
  assert.equal(await outputOf(text, { args }), '1');
});

test('the browser host runs it as the program, as a script and as a module', async () => {
  const files = {
    'classic.ts': 'enum Kind { Classic } console.log(Kind[0], this === window);',
    'lib/index.tsx': '/** @jsx String */ export { n } from "./n.js"; export const tag = <b />;',
    'lib/n.ts': 'export const n: number = 1;',
    'module.ts': 'import { n, tag } from "./lib"; console.log(n, tag, this);',
  };
  const args = ['--host', 'browser'];
  const page = '<script type="module" src="module.ts"></script><script src="classic.ts"></script>';
  assert.equal(await outputOf(files['classic.ts'], { args }), 'Classic true');
  assert.equal(await outputOf(files['module.ts'], { args, files }), '1 b undefined');
  assert.equal(await outputOf(page, { name: 'a.html', files }), 'Classic true\n1 b undefined');
  const { stderr, code } = await runScript('\nlet a: = 1;', { name: 'main.ts', args });
  assert.deepEqual([code, stderr.includes('main.ts:2')], [1, true]);
});
