// What tools/setup says on a system that cannot build gyre.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root, scratchFolder } from '../support/gyre.mjs';

const setup = (env) => gyre(['build'], { program: join(root, 'tools/setup'), env });

for (const [program, version, complaint] of [
  ['node', 'v18.9.1', 'Node 18.17 or later, and the one that was found is 18.9.1'],
  ['cmake', 'cmake version 3.9.6', 'CMake 3.20 or later, and the one that was found is 3.9.6'],
]) {
  test(`too old a ${program} is named with both versions`, async (t) => {
    const folder = scratchFolder(t, { [program]: `#!/bin/sh\necho ${version}` });
    chmodSync(join(folder, program), 0o755);
    const { code, stderr } = await setup({ PATH: `${folder}:${process.env.PATH}` });
    assert.deepEqual({ code, stderr }, { code: 1, stderr: `setup: this needs ${complaint}\n` });
  });
}

test('too old a library is named with both versions', async (t) => {
  const header = '#define UV_VERSION_MAJOR 1\n#define UV_VERSION_MINOR 40\n';
  const CPATH = scratchFolder(t, { 'uv/version.h': header });
  const { code, stderr } = await setup({ CPATH });
  assert.equal(code, 1);
  assert.match(stderr, /libuv 1\.44 or later, and the one that was found is 1\.40\n/);
});

test('without apt, the missing packages are listed for apt and for dnf', async (t) => {
  const PATH = scratchFolder(t);
  for (const name of ['bash', 'dirname', 'tail', 'tr'])
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(PATH, name));
  const { code, stderr } = await setup({ PATH, CC: 'no-compiler' });
  assert.equal(code, 1);
  assert.match(stderr, /With apt: gcc .*libuv1-dev.*\n +With dnf: gcc .*libuv-devel/);
});
