import assert from 'node:assert/strict';
import { test } from 'node:test';
import { read, shell } from '../support/docs.mjs';

test('a case is recorded and checked as CONTRIBUTING.md says', async (t) => {
  const [program, script] = ['js', 'sh'].map(
    (language) => read('CONTRIBUTING.md').split(`\`\`\`${language}\n`)[1].split('```')[0],
  );
  const { code, stdout, stderr } = await shell(t, `set -e\n${script}cat CASE.expected.json`, {
    'CASE.js': program,
  });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /passed[^]*"node10"/);
});
