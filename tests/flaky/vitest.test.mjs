// `gyre test` on projects that use Vitest.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root } from '../support/gyre.mjs';
import { assertAsNamed, failuresOf, projectWith, runOnce } from './support.mjs';

const VITEST = { like: 'vitest', packages: ['vitest'] };
const GLOBALS = { scripts: { test: 'vitest run --globals' } };

for (const like of readdirSync(join(root, 'tests/flaky')).filter((name) =>
  /^vitest\d*$/.test(name),
)) {
  test(`${like}: config, modules, mocks, timers and snapshots`, async (t) => {
    const folder = projectWith(t, { ...VITEST, like });
    cpSync(join(root, 'tests/fixtures/vitest'), folder, { recursive: true });
    const snapshot = () =>
      readFileSync(join(folder, 'test/__snapshots__/runner.test.ts.snap'), 'utf8');
    const before = snapshot();

    const report = await runOnce(folder);
    const expected = (name) => /^(fail|skip)s >/.exec(name)?.[1] ?? 'pass';
    assert.deepEqual(
      report.tests.filter(({ name, status }) => status !== expected(name)),
      [],
    );
    assert.equal(report.tests.length, 21);
    assert.match(
      report.named('fails > an assertion').message,
      /1 to be 2[^]*runner\.test\.ts:28:19/,
    );
    assert.equal(snapshot(), before);
  });
}

test('vitest: React in jsdom, by the plugins of a Vite template', async (t) => {
  const files = {
    'vite.config.mts': `import react from '@vitejs/plugin-react';
      import paths from 'vite-tsconfig-paths';
      export default async () => ({ plugins: [react(), paths(), false], test: { environment: 'jsdom' } });`,
    'tsconfig.json': '{"compilerOptions": {"paths": {"~/*": ["./*"]}}}',
    'Counter.tsx': `import { useState } from 'react'; import './style.css';
      export default () => { const [n, set] = useState(0); return <b onClick={() => set(n + 1)}>{n}</b>; };`,
    'style.css': 'b {}',
    'a.test.tsx': `import { fireEvent, render, screen } from '@testing-library/react';
      import Counter from '~/Counter';
      test('pass: a click', async () => {
        render(<Counter />);
        fireEvent.click(screen.getByText('0'));
        await screen.findByText('1');
      });
      test('fail: a listener throws', () => {
        document.body.onclick = () => { throw new Error('from a listener'); };
        document.body.click();
      });`,
    'b.test.ts':
      "// @vitest-environment node\ntest('pass: no DOM', () => expect(typeof window).toBe('undefined'));",
  };
  const packages = ['vitest', 'react', '@testing-library/react'];
  assertAsNamed(
    await runOnce(projectWith(t, { ...VITEST, packages, manifest: GLOBALS, files })),
    3,
  );
});

test('vitest: each project has its config, and --project chooses among them', async (t) => {
  const files = {
    'vitest.config.js': `export default { test: { env: { A: 'root' }, projects: [
      'packages/*', { extends: true, test: { name: 'inline', include: ['*.check.js'] } }] } };`,
    'a.check.js': "test('pass: inline', () => expect(process.env.A).toBe('root'));",
    'packages/one/vitest.config.cjs': `module.exports = require('vitest/config').defineConfig({
      test: { env: { A: 'one' } } });`,
    'packages/one/a.test.js': "test('pass: one', () => expect(process.env.A).toBe('one'));",
  };
  assertAsNamed(await runOnce(projectWith(t, { ...VITEST, manifest: GLOBALS, files })), 2);
  const manifest = { scripts: { test: 'vitest --project one --globals' } };
  assertAsNamed(await runOnce(projectWith(t, { ...VITEST, manifest, files })), 1);
});

test('vitest: hooks, retries, timeouts and cycles through a mock', async (t) => {
  const files = {
    'a.js': "import { b } from './b'; export const a = () => b(), name = 'actual';",
    'b.js': "import { name } from './a'; export const b = () => name;",
    'a.test.js': `import { a, name } from './a';
      vi.mock('./a', async (actual) => ({ ...(await actual()), name: 'mock' }));
      vi.mock('absent', () => ({ default: 1 }));
      let tries = 0;
      test('pass: a cycle', () => expect([a(), name]).toEqual(['actual', 'mock']));
      test('pass: a package that is not there', async () => expect((await import('absent')).default).toBe(1));
      test('fail: a retry would hide it', { retry: 2 }, () => expect(++tries).toBe(2));
      test('fail: a lost rejection', () => new Promise((done) => { Promise.reject(1); setTimeout(done); }));
      test('fail: a timeout', () => new Promise(() => {}), 50);
      describe('each', () => {
        afterEach(() => { throw new Error('from afterEach'); });
        test('fail: its hook', () => {});
      });`,
    'b.test.js': `beforeAll(() => { throw new Error('from beforeAll'); }); test('skip', () => {});`,
  };
  const folder = projectWith(t, { ...VITEST, manifest: GLOBALS, files });
  assertAsNamed(await runOnce(folder, 'a.test.js'), 6);
  assertAsNamed(await runOnce(folder, '--name', 'cycle', 'a.test.js'), 1);
  assert.match(failuresOf(await runOnce(folder, 'b.test.js')), /from beforeAll/);
});

test('vitest: what needs Vite is refused by name', async (t) => {
  const cases = [
    ["plugins: [{ name: 'mine', transform() { this.parse(''); } }]", '', /Vite plugin mine/],
    ['test: { browser: { enabled: true } }', '', /browser mode/],
    ['', "import './App.vue';", /cannot import App\.vue/],
    ['', "(() => import.meta.glob('*', { eager: true }))();", /import\.meta\.glob/],
  ];
  for (const [config, text, message] of cases) {
    const files = {
      'vite.config.js': `export default { ${config} };`,
      'a.test.js': text,
      'App.vue': '',
    };
    assert.match(failuresOf(await runOnce(projectWith(t, { ...VITEST, files }))), message);
  }
  const files = {
    'vite.config.js': "import 'vite-plugin-big'; export default {};",
    'node_modules/vite-plugin-big/index.js': "require('./big.node');",
    'node_modules/vite-plugin-big/big.node': '',
  };
  const { stderr, code } = await gyre(['test'], { cwd: projectWith(t, { ...VITEST, files }) });
  assert.match(stderr, /cannot run vite-plugin-big/);
  assert.equal(code, 1);
});

test("decorators run through the project's TypeScript, with and without Vitest", async (t) => {
  const files = {
    'tsconfig.json': '{"compilerOptions": {"experimentalDecorators": true, "target": "es2020"}}',
    'marked.ts': `export const marked: string[] = [];
      const mark = (target: object, key?: string) => void marked.push(key ?? 'class');
      @mark
      export class Marked {
        @mark field = 1;
        fail() { throw new Error(marked.join()); }
      }`,
    'main.ts': "import { Marked } from './marked'; new Marked().fail();",
    'a.test.ts': "import { Marked } from './marked'; test('fail', () => new Marked().fail());",
  };
  const cwd = projectWith(t, {
    ...VITEST,
    packages: ['vitest', 'typescript'],
    manifest: GLOBALS,
    files,
  });
  const thrown = /Error: field,class\n.*marked\.ts:6:24/;
  assert.match((await gyre(['main.ts'], { cwd })).stderr, thrown);
  assert.match(failuresOf(await runOnce(cwd)), thrown);
});
