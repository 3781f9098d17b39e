// Reads the docs, and runs the commands that they show.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gyre, gyrePath, root, scratchFolder } from './gyre.mjs';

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

/** Runs a script as a reader would, in a folder that stands for the project's. */
export function shell(t, script, files = {}) {
  const cwd = scratchFolder(t, { ...STAND_INS, ...files, 'build/.keep': '' });
  for (const folder of ['examples', 'tests', '.deps'])
    symlinkSync(join(root, folder), join(cwd, folder));
  symlinkSync(join(root, 'tests/packages/node_modules'), join(cwd, 'node_modules'));
  symlinkSync(gyrePath, join(cwd, 'build/gyre'));
  const env = { PATH: `${join(cwd, 'build')}:${process.env.PATH}` };
  return gyre(['-c', script], { program: 'sh', cwd, env });
}

export const read = (page) => readFileSync(join(root, page), 'utf8');
