// The cache of `gyre test`: an entry gives the text that was stored under its key, or nothing.
// The first bytes pick a place in the entry, and the rest are written there.
import assert from 'node:assert';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cache = globalThis.requireBuiltin('test/adapters/jest/cache_binding');
const [KEY, OTHER_KEY] = ['a1', 'a2'];

globalThis.check = (bytes, text) => {
  const home = (process.env.XDG_CACHE_HOME = mkdtempSync(join(tmpdir(), 'gyre-fuzz-')));
  const fileOf = (key) => join(home, 'gyre', key[0], key);
  try {
    cache.store(KEY, text);
    assert.strictEqual(cache.load(KEY), text);

    const whole = readFileSync(fileOf(KEY));
    const at = ((bytes[0] << 8) | bytes[1]) % (whole.length + 1);
    const [before, noise] = [whole.subarray(0, at), bytes.subarray(2)];
    const overwritten = Buffer.concat([before, noise, whole.subarray(at + noise.length)]);
    const lengthened = Buffer.concat([before, noise, whole.subarray(at)]);
    for (const entry of [before, overwritten, lengthened, bytes]) {
      writeFileSync(fileOf(KEY), entry);
      assert.strictEqual(cache.load(KEY), whole.equals(entry) ? text : undefined);
    }

    writeFileSync(fileOf(OTHER_KEY), whole);
    assert.strictEqual(cache.load(OTHER_KEY), undefined);
  } finally {
    rmSync(home, { recursive: true });
  }
};
