import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratchFolder } from '../support/gyre.mjs';

test('the build refuses a dependency against the layers', (t) => {
  const folder = scratchFolder(t, {
    'cli/fine.c': '#include <gyre.h>\n#include "cli/cli.h"\n',
    'cli/inside.c': '#include "api/runtime.h"\n',
    'loop/engine.c': '#include <quickjs.h>\n',
    'node/sideways.js': "require('../browser/history');\n",
    'web/upwards.h': '#include "../node/node.h"\n',
  });
  const check = [join(root, 'tools/build/layers.mjs'), folder];
  const { status, stderr } = spawnSync(process.execPath, check, { encoding: 'utf8' });
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/(?<=^src\/)[^:]+/gm).sort(), [
    'cli/inside.c',
    'loop/engine.c',
    'node/sideways.js',
    'web/upwards.h',
  ]);
});
