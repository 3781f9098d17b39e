// The folders of tests/fixtures/page-races. Each has a race between a user and a server: racy.html,
// its repair fixed.html, server.js, and the user's flags in actions.json.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UNHURRIED } from './explore.mjs';
import { gyre, root } from './gyre.mjs';

export const folderOfRace = (name) => join(root, 'tests/fixtures/page-races', name);

const env = { NODE_PATH: join(root, 'tests/packages/node_modules') };

function run(cwd, words, page) {
  const actions = JSON.parse(readFileSync(join(cwd, 'actions.json'), 'utf8'));
  return gyre([...words, '--server', 'server.js', ...actions, page], { cwd, env });
}

async function search(cwd, flags, page) {
  const { stdout } = await run(cwd, ['explore', '--json', ...UNHURRIED, ...flags], page);
  return JSON.parse(stdout);
}

/** The race is found within so many runs, explained and replayed; as many runs of the repair pass. */
export async function checkRace(cwd, runs, explanation) {
  const limit = ['--runs', `${runs}`];
  const { outcomes } = await search(cwd, [...limit, '--bail', '--jobs', '1'], 'racy.html');
  assert.equal(outcomes[0].exit, 0);
  const failure = outcomes.find(({ exit }) => exit !== 0);
  assert.match(failure?.stdout ?? 'no failure', /^RACE: /m);
  assert.match(failure.explanation.join('\n'), explanation);

  const { stdout, code } = await run(cwd, ['--schedule', failure.schedule], 'racy.html');
  assert.deepEqual({ stdout, code }, { stdout: failure.stdout, code: 1 });

  const repaired = await search(cwd, limit, 'fixed.html');
  assert.ok(repaired.runs > 3);
  assert.deepEqual(
    repaired.outcomes.filter(({ exit }) => exit !== 0),
    [],
  );
}
