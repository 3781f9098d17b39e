// The commands that the docs show run, and their links lead somewhere.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gyre, gyrePath, root, scratchFolder } from '../support/gyre.mjs';

const pages = ['.', 'docs', 'docs/node', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

/** What the docs call the reader's own files. */
const STAND_INS = {
  'app.js': '',
  'test.js': '',
  'server.js': '',
  'script.js': '',
  FILE: '',
  'page.html': '<button id="save"></button><ul><li></li></ul>',
  'test/cache.test.js': `it('passes', () => {});`,
};

function shell(t, script) {
  const cwd = scratchFolder(t, { ...STAND_INS, 'build/.keep': '' });
  for (const folder of ['examples', 'tests']) symlinkSync(join(root, folder), join(cwd, folder));
  symlinkSync(join(root, 'tests/packages/node_modules'), join(cwd, 'node_modules'));
  symlinkSync(gyrePath, join(cwd, 'build/gyre'));
  const env = { PATH: `${join(cwd, 'build')}:${process.env.PATH}` };
  return gyre(['-c', script], { program: 'sh', cwd, env });
}

/** In the output that a page shows, "…" stands for anything. */
function patternOf(shown) {
  const parts = shown.split(/…\n?/).map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${parts.join('[^]*')}$`);
}

/** Those in `sh` blocks and indented ones, but for a synopsis. */
function commandsIn(text) {
  const blocks = text.match(/^```sh\n[^]*?^```|^ {4}.*/gm) ?? [];
  return blocks.join('\n').match(/(?<=^(?: {4})?)(?:build\/)?gyre [^[\n]*$/gm) ?? [];
}

for (const page of pages) {
  const text = readFileSync(join(root, page), 'utf8');

  for (const command of commandsIn(text)) {
    test(`${page}: ${command}`, async (t) => {
      const { code, stderr } = await shell(t, command.replace('TOKEN', 'g1'));
      const findsRace = /explore .*race/.test(command);
      assert.deepEqual({ code, stderr }, { code: +findsRace, stderr: '' });
    });
  }

  for (const [, session] of text.matchAll(/^```console\n([^]*?)^```/gm)) {
    test(`${page} shows what its session prints`, async (t) => {
      const commands = [...session.matchAll(/^\$ (.*)\n/gm)].map(([, command]) => command);
      const script = commands.join('\n').replaceAll('gyre explore', '$& --time-limit 100');
      assert.match((await shell(t, script)).stdout, patternOf(session.replace(/^\$ .*\n/gm, '')));
    });
  }

  test(`the links in ${page} lead to files`, () => {
    const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g)].map(([, path]) => path);
    assert.deepEqual(
      targets.filter((path) => !existsSync(join(root, dirname(page), path))),
      [],
    );
  });
}
