// Scratch projects for the tests of one runner.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, scratchFolder } from '../support/gyre.mjs';
import { testIn } from '../support/suite.mjs';

/** A project with these files, and with the `packages` that the project `like` has installed. */
export function projectWith(t, { like, packages, manifest = {}, files }) {
  const scripts = { test: packages[0], ...manifest.scripts };
  const json = JSON.stringify({ ...manifest, scripts });
  const folder = scratchFolder(t, { 'package.json': json, ...files });
  for (const name of packages) {
    const link = join(folder, 'node_modules', name);
    const places = [like, ''].map((it) => join(root, 'tests/flaky', it, 'node_modules', name));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(places.find(existsSync), link);
  }
  return folder;
}

/** Runs each test in the usual order alone. */
export const runOnce = (folder, ...args) =>
  testIn(folder, ['--time-limit', '1000', '--runs', '1', ...args]);

/** There are `count` tests, and the name of each begins with the status that it has. */
export function assertAsNamed({ tests }, count) {
  const wrong = tests.filter(({ name, status }) => !name.split(' > ').at(-1).startsWith(status));
  assert.deepEqual(wrong, []);
  assert.equal(tests.length, count, tests.map(({ name }) => name).join('\n'));
}

/** The messages of what failed, tests and files alike. */
export function failuresOf({ tests }) {
  return tests.flatMap(({ status, message }) => (status === 'fail' ? message : [])).join('\n');
}
