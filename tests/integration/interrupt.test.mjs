// Ctrl-C, as a terminal sends it: to the whole group of processes.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gyre, scratchFolder, startGyre } from '../support/gyre.mjs';

const PROGRAM = `
  const { pid } = require('child_process').spawn('sleep', ['100']);
  require('fs').writeFileSync('draft', JSON.stringify([process.pid, pid]));
  require('fs').renameSync('draft', 'pids');`;

const ENDINGS = [
  ['run', { code: null, signal: 'SIGINT' }, /^$/], // as in Node
  ['trace -o trace.json', { code: 130, signal: null }, /interrupted; the trace is whole/],
  [
    'compare --real-files --time-limit 100',
    { code: 130, signal: null },
    /interrupted while .* on node\n/,
  ],
  ['doctor', { code: 1, signal: null }, /main.js:2.*child process/],
  [
    'explore --real-files --time-limit 100',
    { code: 130, signal: null },
    /not complete: it was interrupted/,
  ],
];

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 3000, `never true: ${condition}`);
    await sleep(10);
  }
}

function allHaveEnded(cwd) {
  const pids = JSON.parse(readFileSync(join(cwd, 'pids'), 'utf8'));
  return until(() => !pids.some(isRunning));
}

for (const [command, ending, message] of ENDINGS) {
  test(`Ctrl-C in ${command} leaves no process`, async (t) => {
    const cwd = scratchFolder(t, { 'main.js': PROGRAM });
    const child = startGyre([...command.split(' '), 'main.js'], { cwd, detached: true });
    await until(() => existsSync(join(cwd, 'pids')));
    process.kill(-child.pid, 'SIGINT');
    const { code, signal, stdout, stderr } = await child.result;
    assert.deepEqual({ code, signal }, ending);
    assert.match(stdout + stderr, message);
    await allHaveEnded(cwd);
  });
}

test('compare ends what a program has left running', async (t) => {
  const cwd = scratchFolder(t, { 'main.js': `${PROGRAM} process.exit();` });
  await gyre(['compare', '--real-files', '--time-limit', '100', 'main.js'], { cwd });
  await allHaveEnded(cwd);
});
