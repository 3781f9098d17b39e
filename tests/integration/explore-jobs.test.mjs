// What a search reports does not depend on its jobs, or on which of them finishes first.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explore } from '../support/explore.mjs';

// Either stat can be too late. The run in which the first one is takes far longer.
const twoWaysToFail = `const fs = require('fs');
  const missing = new Set(['first', 'second']);
  for (const name of missing) fs.stat('.', () => missing.delete(name));
  setImmediate(() => {
    if (missing.size === 0) return;
    if (missing.has('first')) for (let i = 0; i < 200_000; i++);
    console.error('missing:', ...missing);
    process.exit(1);
  });`;

// It has more outcomes than are explained.
const manyOrders = `require('fs').stat('.', () => console.log('stat'));
  setImmediate(console.log, Math.floor(Math.random() * 10));`;

for (const [name, text] of Object.entries({ twoWaysToFail, manyOrders })) {
  test(`one job and four give the same report: ${name}`, async (t) => {
    const reports = [];
    for (const jobs of ['1', '4']) {
      const { complete, outcomes, cwd } = await explore(t, text, { args: ['--jobs', jobs] });
      assert.equal(complete, true);
      assert.notDeepEqual(outcomes[1].explanation, []);
      reports.push(JSON.stringify(outcomes, null, 1).replaceAll(cwd, ''));
    }
    assert.equal(reports[1], reports[0]);
  });
}
