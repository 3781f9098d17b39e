// `gyre test` on projects that use Jest.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';
import { assertReplays, testIn } from '../support/suite.mjs';
import { assertAsNamed, failuresOf, projectWith, runOnce } from './support.mjs';

const JEST_29 = { like: 'jest29', packages: ['jest'] };
const JEST_30 = { like: 'jest30-jsdom', packages: ['jest'] };

const VERDICTS = `
const raceRead = (ms) => Promise.race([require('fs').promises.stat(__filename), new Promise((r) => setTimeout(r, ms))]);
test('pass', () => {});
test('fail: a matcher', () => expect(1).toBe(2));
test('fail: a timeout', () => new Promise(() => {}), 50);
test('fail: too few assertions', () => expect.assertions(1));
test('fail: thrown from a timer', (done) => void setTimeout(() => { throw new Error('from a timer'); }));
test.failing('pass: it is meant to fail', () => expect(1).toBe(2));
test.skip('skip', () => {});
test.todo('skip: todo');
describe('hooks', () => {
  afterEach(() => { throw new Error('from afterEach'); });
  test('fail: its hook', () => {});
});
describe.skip('skipped', () => test('skip: inside', () => {}));
test.concurrent('flaky: concurrent', async () => expect(await raceRead(20)).toBeDefined());
describe('retries', () => {
  jest.retryTimes(2);
  test('flaky: a retry would hide it', async () => expect(await raceRead(20)).toBeDefined());
});`;

for (const [version, jest] of Object.entries({ 29: JEST_29, 30: JEST_30 })) {
  test(`Jest ${version}: each kind of verdict`, async (t) => {
    const manifest = { jest: { transform: {} } };
    const folder = projectWith(t, { ...jest, manifest, files: { 'a.test.js': VERDICTS } });
    const report = await testIn(folder, ['--time-limit', '1000', '--runs', '20']);
    assertAsNamed(report, 12);
    assert.match(report.named('fail: a matcher').message, /Expected: 2[^]*a\.test\.js:4:/);
    assert.match(
      report.named('fail: a timeout').message,
      /Exceeded timeout of 50 ms[^]*a\.test\.js:5:/,
    );
    await assertReplays(report, report.named('flaky: concurrent'));
  });

  test(`Jest ${version}: ES modules, with Node's option`, async (t) => {
    const script = 'node --experimental-vm-modules node_modules/jest/bin/jest.js';
    const folder = projectWith(t, {
      ...jest,
      manifest: { type: 'module', scripts: { test: script }, jest: { transform: {} } },
      files: {
        'name.js': `export default 'real';`,
        'greet.js': `import name from './name.js'; export const greeting = await \`hello \${name}\`;`,
        'a.test.js': `import { jest } from '@jest/globals'; import { basename } from 'node:path';
          jest.unstable_mockModule('./name.js', () => ({ default: basename(import.meta.url) }));
          test('pass', async () => expect((await import('./greet.js')).greeting).toBe('hello a.test.js'));`,
      },
    });
    assertAsNamed(await runOnce(folder, 'a.test.js'), 1);
  });
}

test("Jest 30: the config and the script's words", async (t) => {
  const snapshots =
    '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`fail: snapshot 1`] = `"old"`;\n';
  const folder = projectWith(t, {
    ...JEST_30,
    manifest: {
      imports: { '#own': './src/value.js' },
      scripts: { test: 'jest -c other.json -u --coverage unit' },
    },
    files: {
      'other.json': JSON.stringify({
        transform: {},
        globalSetup: './global.js',
        setupFilesAfterEnv: ['./setup.js'],
        moduleNameMapper: { '^@/(.*)': '<rootDir>/src/$1' },
        moduleDirectories: ['node_modules', 'src'],
        testEnvironmentOptions: { customExportConditions: ['special'] },
      }),
      'global.js': `module.exports = async () => { process.env.FROM_GLOBAL = 'yes'; };`,
      'setup.js': `globalThis.fromSetUp = 'yes';`,
      'src/value.js': `module.exports = 'value';`,
      '__mocks__/mocked.js': `module.exports = 'manual mock';`,
      'node_modules/mocked/index.js': `module.exports = 'real';`,
      'node_modules/dual/package.json':
        '{"exports": {"browser": "./browser.js", "special": "./special.js"}}',
      'node_modules/dual/special.js': `module.exports = 'special';`,
      'unit/__snapshots__/a.test.js.snap': snapshots,
      'unit/a.test.js': `
        test('pass: set-up', () => expect([process.env.FROM_GLOBAL, fromSetUp]).toEqual(['yes', 'yes']));
        test('pass: paths', () => expect([require('@/value'), require('value'), require('#own')]).toEqual(Array(3).fill('value')));
        test('pass: packages', () => expect([require('mocked'), require('dual')]).toEqual(['manual mock', 'special']));
        test('pass: missing', () => expect(() => require('./nothing')).toThrow("Cannot find module './nothing'"));
        test('fail: snapshot', () => expect('new').toMatchSnapshot());`,
      'slow/b.test.js': `test('not named by the script', () => {});`,
    },
  });
  assertAsNamed(await runOnce(folder), 5);
  assert.equal(readFileSync(join(folder, 'unit/__snapshots__/a.test.js.snap'), 'utf8'), snapshots);
});

test("Jest 30: gyre's transform stands in for a native one", async (t) => {
  const react = { runtime: 'classic', pragma: 'h' };
  const folder = projectWith(t, {
    ...JEST_30,
    files: {
      'jest.config.ts': `const options: object = ${JSON.stringify({ jsc: { transform: { react } } })};
        export default { transform: { '\\\\.tsx?$': ['@swc/jest', options] } };`,
      'node_modules/@swc/jest/package.json': '{"name": "@swc/jest", "version": "0.2.0"}',
      'node_modules/@swc/jest/index.js': `require('./swc.node');`,
      'size.ts': `export const size = (): number => 1;`,
      'a.test.tsx': `import { size } from './size';
        jest.mock('./size', () => ({ size: () => 2 }));
        const h = (name: string) => name;
        test('pass', () => expect([size(), <b />]).toEqual([2, 'b']));
        test('fail', () => expect(size() as number).toBe(1));`,
    },
  });
  const report = await runOnce(folder, 'a.test.tsx');
  assertAsNamed(report, 2);
  assert.match(failuresOf(report), /a\.test\.tsx:5:/);
});

test('Jest 30: a file runs in each of its projects, and failures outside tests are named', async (t) => {
  const projectOf = (displayName, more) => ({ displayName, transform: {}, ...more });
  const folder = projectWith(t, {
    ...JEST_30,
    manifest: {
      jest: {
        projects: [
          projectOf('one', { globals: { N: 1 } }),
          projectOf('two', { globals: { N: 2 }, testMatch: ['**/a.test.js'] }),
          projectOf('lint', { runner: './lint.js', testMatch: ['**/lint.js'] }),
        ],
      },
    },
    files: {
      'lint.js': '',
      'a.test.js': `test('N is 1', () => expect(N).toBe(1));`,
      'b.test.js': `import x from 'x';`,
      'c.test.js': `test('fine', () => {}); afterAll(() => { throw new Error('from afterAll'); });`,
      'e.test.js': '',
      'd.test.js': `test('exits', () => process.exit(0));`,
    },
  });
  const report = await runOnce(folder);
  const { 'one > N is 1': one, 'two > N is 1': two, fine, exits } = report.statuses;
  assert.deepEqual([one, two, fine, exits], ['pass', 'fail', 'pass', 'fail']);
  for (const cause of [
    /ESM syntax/,
    /has no tests/,
    /from afterAll/,
    /process\.exit/,
    /needs Jest's own runner.*lint\.js/,
  ]) {
    assert.match(failuresOf(report), cause);
  }
});

test('Jest 29: compiled files are kept, and a bad cache changes nothing', async (t) => {
  const cache = scratchFolder(t, { 'a file': '' });
  const folder = projectWith(t, {
    ...JEST_29,
    manifest: { jest: { transform: { 'test\\.js$': './stamp.js' } } },
    files: {
      'stamp.js': `exports.process = (text) => ({ code: text.replace('STAMP', process.env.STAMP) });`,
      'a.test.js': `test('STAMP', () => {});`,
    },
  });
  const stamped = async (STAMP, XDG_CACHE_HOME = cache) => {
    const words = ['test', '--json', '--runs', '1', '--time-limit', '1000', 'a.test.js'];
    const { stdout } = await gyre(words, { cwd: folder, env: { STAMP, XDG_CACHE_HOME } });
    return JSON.parse(stdout).tests[0].name;
  };
  const entries = () =>
    readdirSync(join(cache, 'gyre'), { recursive: true })
      .map((name) => join(cache, 'gyre', name))
      .filter((path) => statSync(path).isFile());

  assert.deepEqual([await stamped('first'), await stamped('again')], ['first', 'first']);
  const [entry] = entries();
  truncateSync(entry, statSync(entry).size - 1);
  writeFileSync(`${entry}0`, '');
  truncateSync(`${entry}0`, 16 << 20);
  assert.equal(await stamped('damaged'), 'damaged');
  assert.deepEqual(entries(), [entry], 'a full folder is trimmed');
  writeFileSync(join(folder, 'a.test.js'), `test('STAMP', () => {});\n`);
  assert.equal(await stamped('edited'), 'edited');
  assert.equal(await stamped('unwritable', join(cache, 'a file')), 'unwritable');
});
