// People store tokens in bug reports and CI files. These are from version 0.1.0: never change them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyre, root } from '../support/gyre.mjs';

const stored = JSON.parse(readFileSync(join(root, 'tests/fixtures/tokens-g1.json'), 'utf8'));

for (const { folder, arguments: args, exit, stdout } of stored) {
  test(`${args.join(' ')} replays its outcome`, async () => {
    const replay = await gyre(args, { cwd: join(root, 'tests', folder) });
    assert.deepEqual([replay.code, replay.stdout], [exit, stdout]);
    assert.doesNotMatch(replay.stderr, /no longer fits/);
  });
}
