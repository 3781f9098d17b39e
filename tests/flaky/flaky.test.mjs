// In each project beside this file, exactly the tests whose names begin with "flaky:" are flaky.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/gyre.mjs';
import { assertReplays, testIn } from '../support/suite.mjs';

const projects = join(root, 'tests/flaky');

for (const project of readdirSync(projects)) {
  if (!existsSync(join(projects, project, 'package.json'))) continue;

  test(project, async () => {
    const report = await testIn(join(projects, project), ['--time-limit', '1000', '--runs', '150']);
    const expected = report.tests.map(({ name }) => [name, /flaky:/.test(name) ? 'flaky' : 'pass']);
    assert.deepEqual(report.statuses, Object.fromEntries(expected));
    assert.equal(report.code, 1);

    const flaky = report.tests.filter(({ status }) => status === 'flaky');
    assert.equal(flaky.length, 1);
    assert.match(flaky[0].message, /\.test\.\w+:\d+/);
    await assertReplays(report, flaky[0]);
  });
}
