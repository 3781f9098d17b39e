// The commands that the docs show run, and their links lead somewhere.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { read, shell } from '../support/docs.mjs';
import { root } from '../support/gyre.mjs';

const pages = ['.', 'docs', 'docs/node', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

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

/** A search ends by its runs and not by the clock, so that a busy machine changes nothing. */
function bounded(command) {
  return command
    .replace(/gyre (explore|test)/, '$& --time-limit 100 --runs 8')
    .replace('gyre compare', '$& --time-limit 100');
}

/** A heading's anchor, as GitHub makes it. */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(root, target))) return false;
  return (
    !anchor ||
    read(target)
      .match(/(?<=^#+ ).*/gm)
      .map(anchorOf)
      .includes(anchor)
  );
}

for (const page of pages) {
  const text = read(page);

  for (const command of commandsIn(text)) {
    test(`${page}: ${command}`, async (t) => {
      const { code, stderr } = await shell(t, bounded(command).replace('TOKEN', 'g1'));
      const findsRace = /explore .*race/.test(command);
      assert.deepEqual({ code, stderr }, { code: +findsRace, stderr: '' });
    });
  }

  for (const [, session] of text.matchAll(/^```console\n([^]*?)^```/gm)) {
    test(`${page} shows what its session prints`, async (t) => {
      const commands = [...session.matchAll(/^\$ (.*)\n/gm)].map(([, command]) => command);
      const script = commands
        .join('\n')
        .replace(/gyre (explore|compare|test)/g, '$& --time-limit 100');
      assert.match((await shell(t, script)).stdout, patternOf(session.replace(/^\$ .*\n/gm, '')));
    });
  }

  test(`the links in ${page} lead to files and headings`, () => {
    const links = [...text.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
    assert.deepEqual(
      links.filter((link) => !leadsSomewhere(page, link)),
      [],
    );
  });
}

test('the story in trace.md is what its program gives', async (t) => {
  const [, program, command, story] =
    /## The story\n\n.*\n\n([^]*?)\n`(.*)` prints:\n\n([^]*?\n)\n\S/
      .exec(read('docs/trace.md'))
      .map((part) => part.replace(/^ {4}/gm, ''));
  assert.equal((await shell(t, command, { 'tea.js': program })).stdout, story);
});

test('the two READMEs show the same code', () => {
  const codeIn = (page) =>
    read(page)
      .match(/^```[^]*?^```/gm)
      .map((block) => block.replace(/ +(#|\/\*) .*/g, ''));
  assert.deepEqual(codeIn('README.zh-CN.md'), codeIn('README.md'));
});

test('the two READMEs have the same sections, with the same links and numbers', () => {
  const factsIn = (page) =>
    read(page)
      .replace(/^```[^]*?^```|\(README.*?\)|\(#.*?\)|\.zh-CN/gm, '')
      .split(/^## /m)
      .map((section) => [...new Set(section.match(/(?<=\]\()[^)]+|\d+(?:\.\d+)?/g))].sort());
  assert.deepEqual(factsIn('README.zh-CN.md'), factsIn('README.md'));
});
