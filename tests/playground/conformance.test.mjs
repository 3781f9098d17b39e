// The recorded cases, through window.gyre.run in Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { findCases } from '../conformance/tools/cases.mjs';
import { openPlayground, run } from './page.mjs';

/** How a case shows that it needs what the playground lacks. */
const LACKING = Object.values({
  'a second file': /support\/|node_modules\//,
  'a child or a signal': /child_process|process\.kill/,
  OpenSSL: /['"](node:)?(crypto|tls|https)['"]|\bsubtle\b/,
  zlib: /['"](node:)?zlib['"]|ompressionStream/,
  ICU: /\bIntl\b|toLocale|localeCompare|env\.TZ|\blanguages\b|legacy encodings/,
  'a user of the machine': /\buserInfo\b/,
  'a stack of a chosen size': /\bstackSizeMb\b/,
});

test('each case that can run gives its recorded outcome', async (t) => {
  const page = await openPlayground(t);
  const failures = [];
  let runs = 0;
  for (const testCase of findCases(['tests/conformance/cases', 'examples'])) {
    const { file, name, hosts, order, actions, expectedFile } = testCase;
    const text = readFileSync(file, 'utf8');
    if (order === 'racy' || LACKING.some((pattern) => pattern.test(text))) continue;
    const expected = JSON.parse(readFileSync(expectedFile, 'utf8'));
    for (const host of hosts) {
      const got = await run(page, text, { host, name: basename(file), actions });
      const isRecorded = ({ stdout, exit = got.exit }) =>
        stdout === got.stdout && exit === got.exit;
      if (!expected[host].some(isRecorded)) failures.push({ name, host, ...got });
      runs++;
    }
  }
  t.diagnostic(`${runs} runs`);
  assert.deepEqual(failures, []);
  assert.ok(runs > 450, `only ${runs} runs`);
});
