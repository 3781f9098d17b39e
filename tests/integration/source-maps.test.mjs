// Each command points at the source that was written, whoever has compiled it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { gyre, runScript, scratchFolder } from '../support/gyre.mjs';
import { traceScript } from '../support/trace.mjs';

const SOURCES = {
  'src/later.ts': `interface Options {
  ms: number;
}

export function later({ ms }: Options, run: () => void): void {
  setTimeout(run, ms);
}
`,
  'src/main.ts': `import { later } from './later';

type Winner = string;
let winner: Winner;
later({ ms: 5 }, () => (winner ??= 'timer'));
Promise.resolve().then(function note() {
  console.log('job');
});
later({ ms: 9 }, function fail() {
  const reason: string = 'no';
  throw new Error(reason);
});
`,
};
const THROWN = /src\/main\.ts:11\n {2}throw new Error\(reason\);\n {2}\^/;

/** The sources, and the bundle dist/main.js with its map. */
function bundled(t, options, sources = SOURCES) {
  const folder = scratchFolder(t, sources);
  const { outputFiles } = buildSync({
    absWorkingDir: folder,
    entryPoints: ['src/main.ts'],
    outdir: 'dist',
    bundle: true,
    write: false,
    sourcemap: true,
    ...options,
  });
  const made = outputFiles.map(({ path, text }) => [path.slice(folder.length + 1), text]);
  return { ...sources, ...Object.fromEntries(made) };
}

const WAYS = {
  'TypeScript itself': () => ['src/main.ts', SOURCES],
  'a map beside the file': (t) => ['dist/main.js', bundled(t, { sourcesContent: false })],
  'a map within a minified file': (t) => {
    const { 'dist/main.js': text } = bundled(t, { sourcemap: 'inline', minify: true });
    return ['dist/main.js', { 'dist/main.js': text }];
  },
};

for (const [way, make] of Object.entries(WAYS)) {
  test(`errors, findings and traces name the original of ${way}`, async (t) => {
    const [name, files] = make(t);
    const cwd = scratchFolder(t, files);
    assert.match((await gyre([name], { cwd })).stderr, THROWN);
    const { stdout, stderr } = await gyre(['doctor', name], { cwd });
    assert.match((stdout + stderr).replace(THROWN, ''), /(?<!\/)src\/main\.ts:11/);

    const { events } = await traceScript(t, files[name], { name, files });
    const sources = new Map(events.filter(({ type }) => type === 'source').map((e) => [e.id, e]));
    const lineOf = (wanted) => {
      const { source, line } = events.find((event) => wanted.every(([k, v]) => event[k] === v));
      return sources.get(source).text.split('\n')[line - 1].trim();
    };
    assert.equal(lineOf([['type', 'wait']]), 'setTimeout(run, ms);');
    assert.equal(lineOf([['type', 'output']]), "console.log('job');");
    assert.equal(lineOf([['type', 'throw']]), 'throw new Error(reason);');
  });
}

test('an explanation names the original', async (t) => {
  const main = `import { stat } from 'fs';\n\ntype Unused = 1;\n
    stat('.', () => console.log('stat'));\nsetTimeout(() => console.log('timer'), 5);`;
  const cwd = scratchFolder(t, bundled(t, { platform: 'node' }, { 'src/main.ts': main }));
  const { stdout } = await gyre(['explore', 'dist/main.js'], { cwd });
  assert.match(stdout, /at src\/main\.ts:5\b/);
  assert.doesNotMatch(stdout, /main\.js:/);
});

test("a page's map comes from its folder", async (t) => {
  const files = bundled(t, { sourcesContent: false });
  const { stderr } = await runScript('<script src="dist/main.js"></script>', {
    name: 'a.html',
    files,
  });
  assert.match(stderr, THROWN);
});

test("as on Node, a compiled file's stack is mapped only when that is asked for", async (t) => {
  const cwd = scratchFolder(t, bundled(t, { minify: true }));
  assert.match((await gyre(['dist/main.js'], { cwd })).stderr, /at .*dist\/main\.js:1:/);
  const { stderr } = await gyre(['--enable-source-maps', 'dist/main.js'], { cwd });
  assert.match(stderr, /at .*src\/main\.ts:11:9\)/);
});

test('a map that cannot be used changes nothing', async (t) => {
  const map = (mappings) => JSON.stringify({ sources: ['x.ts'], sourcesContent: ['x'], mappings });
  const files = {
    json: '{',
    index: map('ACAA'),
    digit: map('AAAA,!'),
    array: '[]',
    good: map('AAAA'),
  };
  const cwd = scratchFolder(t, files);
  const headingWith = async (ending) => {
    const { stderr } = await runScript(`throw 1;\n${ending}`);
    return /\w+\.\w+:1/.exec(stderr)[0];
  };
  const names = ['absent', 'json', 'index', 'digit', 'array', ''].map((name) => `${cwd}/${name}`);
  for (const url of [...names, '/dev/zero', 'data:,', 'gyre:1']) {
    assert.equal(await headingWith(`//# sourceMappingURL=${url}`), 'main.js:1', url);
  }
  assert.equal(await headingWith(`\`\n//# sourceMappingURL=${cwd}/good\n\`;`), 'main.js:1');
  assert.equal(await headingWith(`//# sourceMappingURL=${cwd}/good\r\n`), 'x.ts:1');
});
