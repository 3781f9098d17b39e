// Explores a program in a folder of its own, and replays what is found.
import assert from 'node:assert/strict';
import { gyre, scratchFolder } from './gyre.mjs';

/** Searches are bounded by what they find or by --runs, so that a busy machine changes nothing. */
export const UNHURRIED = ['--time-limit', '100'];

export async function explore(t, text, { args = [], name = 'main.js', files = {} } = {}) {
  const cwd = scratchFolder(t, { ...files, [name]: text });
  const run = await gyre(['explore', '--json', ...UNHURRIED, ...args, name], { cwd });
  assert.equal(run.stderr, '');
  const report = JSON.parse(run.stdout);
  return {
    ...report,
    cwd,
    code: run.code,
    printed: report.outcomes.map(({ stdout }) => stdout.trim().replaceAll('\n', ' ')).sort(),
    failure: report.outcomes.find(({ exit }) => exit !== 0),
    replay: ({ schedule }, ...command) => gyre([...command, '--schedule', schedule, name], { cwd }),
  };
}
