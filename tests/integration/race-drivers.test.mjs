// The drivers in tests/races, in plain runs: their packages work, whether or not a race bites.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root } from '../support/gyre.mjs';

const cwd = join(root, 'tests/races');

for (const driver of readdirSync(cwd).filter((name) => name.endsWith('.js'))) {
  test(`${driver} is ok when fixed, and never broken when racy`, async () => {
    assert.equal((await gyre([driver, 'fixed'], { cwd })).stdout, 'ok\n');
    assert.match((await gyre([driver, 'racy'], { cwd })).stdout, /^(ok\n$|RACE: )/);
  });
}
