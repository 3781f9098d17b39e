import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

test('operations that block do not hold up the ones that would release them', async (t) => {
  const cwd = scratchFolder(t);
  execFileSync('mkfifo', ['a', 'b'], { cwd });
  const code = `
    const { readFile, writeFile } = require('fs/promises');
    const round = () =>
      Promise.all([readFile('a'), readFile('b'), writeFile('a', 'x'), writeFile('b', 'y')]);
    (async () => {
      let text = '';
      for (let i = 0; i < 50; i++) text += (await round()).join('');
      console.log(text);
    })();`;
  assert.equal((await gyre(['-e', code], { cwd })).stdout, `${'xy'.repeat(50)}\n`);
});
