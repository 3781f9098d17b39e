// Pages that use frameworks print what they print in Chromium, in both builds of each framework.
// To record a page, run build.mjs and then the recorder of tests/conformance on its file.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { gyrePath, root, scratchFolder } from '../support/gyre.mjs';

const cases = join(root, 'tests/pages/cases');
const pages = readdirSync(cases).filter((name) => name.endsWith('.html'));

// In real time a busy machine may reorder the `timed` pages, so those are held to virtual time.
const MODES = {
  'in real time': ['--mode', 'run', '--order', 'fixed'],
  'in virtual time': ['--mode', 'virtual'],
  traced: ['--mode', 'trace', '--virtual-time'],
};

function node(script, args) {
  return promisify(execFile)(process.execPath, [join(root, script), ...args]).catch((error) => {
    throw new Error(error.stdout + error.stderr);
  });
}

describe('frameworks', { concurrency: 2 }, () => {
  for (const build of ['production', 'development']) {
    test(`their ${build} builds`, async (t) => {
      const folder = scratchFolder(t);
      cpSync(cases, folder, { recursive: true, filter: (path) => !path.endsWith('vendor') });
      await node('tests/pages/build.mjs', [build, folder]);
      const files = pages.map((name) => join(folder, name));
      for (const [name, flags] of Object.entries(MODES)) {
        await t.test(name, () =>
          node('tests/conformance/tools/check.mjs', ['--gyre', gyrePath, ...flags, ...files]),
        );
      }
    });
  }
});
