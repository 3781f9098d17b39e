import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratchFolder } from '../support/gyre.mjs';

/** The lines that a check of the build fails with. */
function faultsFound(tool, args, cwd) {
  const check = [join(root, 'tools/build', tool), ...args];
  const { status, stderr } = spawnSync(process.execPath, check, { encoding: 'utf8', cwd });
  assert.equal(status, 1);
  return stderr.trimEnd().split('\n').sort();
}

test('the build refuses a dependency against the layers', (t) => {
  const refused = {
    'agent/chooses.c': '#include "platform/native/native.h"\n',
    'browser/dom/loads.c': '#include "browser/loader/scripts.h"\n',
    'cli/inside.c': '#include "api/runtime.h"\n',
    'loop/engine.c': '#include <quickjs.h>\n',
    'node/libuv.c': '#include <uv.h>\n',
    'node/posix.c': '#include <unistd.h>\n',
    'node/sideways.js': "require('../browser/api/history');\n",
    'nowhere/new.c': '',
    'platform/simulated/libuv.c': '#include <uv.h>\n',
    'web/by_id.js': "requireBuiltin('node/modules/fs');\n",
    'web/table.c': 'static const char *ids[] = {"browser/api/location"};\n',
    'web/upwards.h': '#include "../node/node.h"\n',
  };
  const folder = scratchFolder(t, {
    ...refused,
    'cli/fine.c': '#include <gyre.h>\n#include "platform/process/command.h"\n',
    'node/fine.c': '#include <stdio.h>\nconst char *id = "web/url/url", *type = "text/html";\n',
    'platform/native/fine.c': '#include <unistd.h>\n#include <uv.h>\n',
  });
  const files = faultsFound('layers.mjs', [folder]).map((line) => /^src\/([^:]+)/.exec(line)[1]);
  assert.deepEqual(files, Object.keys(refused));
});

test('the build refuses a call of the system that needs no header', (t) => {
  const sources = {
    'src/node/declares.c':
      'int getpid(void), uv_run(void); int f(void) { return getpid() + uv_run(); }',
    'src/node/fine.c':
      '#include <stdio.h>\nint own(void); int g(void) { return puts("") + own(); }',
    'src/node/hides.c': '#include <stdio.h>\nint h(void) { return fileno(stdin); }',
    'src/platform/own.c': 'int getpid(void); int own(void) { return getpid(); }',
  };
  const cwd = scratchFolder(t, sources);
  const objects = Object.keys(sources).map((source) => {
    execFileSync('cc', ['-c', source, '-o', `${source}.o`], { cwd });
    return `${source}.o`;
  });
  const faults = faultsFound('symbols.mjs', ['nm', ...objects], cwd);
  assert.deepEqual(
    faults.map((line) => /^(\S+):.* use (\w+)/.exec(line).slice(1).join(' ')),
    ['src/node/declares.c getpid', 'src/node/declares.c uv_run', 'src/node/hides.c fileno'],
  );
});
