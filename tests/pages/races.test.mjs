// A race between a user and a server, in a page that uses React.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root, scratchFolder } from '../support/gyre.mjs';
import { checkRace, folderOfRace } from '../support/page-races.mjs';

test('tab-switch: the race is found, and its repair passes', async (t) => {
  const folder = scratchFolder(t);
  cpSync(folderOfRace('tab-switch'), folder, { recursive: true });
  await build({
    entryPoints: [join(root, 'tests/pages/apps/react.js')],
    outdir: join(folder, 'vendor'),
    bundle: true,
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  await checkRace(folder, 40, /`GET \/api\/inbox`.* after .*`GET \/api\/sent`/);
});
