// What explore, compare and --schedule leave on the disk, and what they say when the private view
// of the files gets in a program's way.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNHURRIED } from '../support/explore.mjs';
import { gyre, scratchFolder, startGyre } from '../support/gyre.mjs';

const COMMANDS = [
  ['explore', '--runs', '20', ...UNHURRIED],
  ['compare', '--time-limit', '100'],
  ['--schedule', 'g1'],
];

/** The program is in a folder that is not under its temporary folder. */
function project(t, text) {
  const cwd = scratchFolder(t, { 'main.js': `const fs = require('fs');\n${text}` });
  const temporary = scratchFolder(t);
  const options = { cwd, env: { TMPDIR: temporary, COLUMNS: '1000' } };
  const run = (...args) => gyre([...args, 'main.js'], options);
  return {
    cwd,
    run,
    start: (...args) => startGyre([...args, 'main.js'], options),
    leftovers: () => [
      ...readdirSync(cwd).filter((name) => name !== 'main.js'),
      ...readdirSync(temporary),
    ],
    async explore(...args) {
      const { code, stdout } = await run('explore', '--json', ...UNHURRIED, ...args);
      return { code, ...JSON.parse(stdout) };
    },
  };
}

test('every run starts from the same files', async (t) => {
  const { explore, leftovers } = project(
    t,
    `for (const line of ['a', 'b']) fs.appendFile('ledger.txt', line, () => {});
     fs.mkdirSync('job-' + require('crypto').randomUUID());
     process.on('exit', () => console.log(fs.readFileSync('ledger.txt').length));`,
  );
  const { code, outcomes } = await explore('--strict', '--runs', '100');
  assert.deepEqual([code, outcomes.map(({ stdout }) => stdout), leftovers()], [0, ['2\n'], []]);
});

test('a race is not hidden by what the first run made', async (t) => {
  const { explore } = project(
    t,
    `fs.mkdir('out', () => {}); fs.open('out/a', 'w', (error) => { if (error) throw error; });`,
  );
  assert.match((await explore()).outcomes[1].stderr, /ENOENT/);
});

for (const command of COMMANDS) {
  test(`${command[0]} changes the disk only with --real-files`, async (t) => {
    const { run, leftovers } = project(t, `fs.writeFileSync('key', 'x')`);
    await run(...command);
    assert.deepEqual(leftovers(), []);
    await run(...command, '--real-files');
    assert.deepEqual(leftovers(), ['key']);
  });
}

test('the commands in a report carry --real-files and --real-network', async (t) => {
  const { run } = project(t, 'process.exitCode = 1');
  const { stdout } = await run('explore', '--real-files', '--real-network');
  assert.match(
    stdout,
    /Replay: .* --real-files --real-network .*\n.* --real-files --real-network /,
  );
});

const CHILD_READS = `fs.writeFileSync('input.txt', 'text');
  console.log(require('child_process').execSync('cat input.txt') + '');`;

test('a change that a child cannot see is neither a failure nor complete', async (t) => {
  const { explore, run } = project(t, CHILD_READS);
  const { code, complete, inconclusive, end, notes, outcomes } = await explore();
  assert.deepEqual([code, complete, inconclusive, end], [3, false, true, 'obstructed']);
  assert.deepEqual([outcomes.length, outcomes[0].inconclusive], [1, true]);
  assert.match(notes[0], /input\.txt.*--real-files/);

  const { stdout } = await run('explore');
  assert.match(stdout, /--real-files[^]* 0 failing\.\nThe search is not complete/);
  assert.doesNotMatch(stdout, /FAILS/);
  assert.match((await run('compare', '--time-limit', '100')).stdout, /Note: .*--real-files/);
  assert.match((await run('--schedule', 'g1')).stderr, /^gyre: .*input\.txt.*--real-files/);

  const real = await explore('--real-files');
  assert.deepEqual([real.code, real.outcomes[0].stdout], [0, 'text\n']);
});

test('nor is it a race when only an unusual order makes that change', async (t) => {
  const { explore } = project(
    t,
    `let isReady = false;
     fs.stat('.', () => (isReady = true));
     setTimeout(() => { if (!isReady) { ${CHILD_READS} } }, 20);`,
  );
  const { code, complete, notes, outcomes } = await explore();
  assert.deepEqual([code, complete, outcomes.map(({ exit }) => exit)], [3, false, [0]]);
  assert.match(notes[0], /--real-files/);
});

/** A child copies a temporary file to `seen`, and then the program does `ending`. */
const sharing = (ending) => `const folder = require('os').tmpdir() + '/fixed-name';
  fs.mkdirSync(folder);
  fs.writeFileSync(folder + '/a', 'text');
  require('child_process').execSync('cp ' + folder + '/a draft.$$ && mv draft.$$ seen');
  ${ending}`;

for (const command of COMMANDS) {
  test(`${command[0]} removes what a child was shown, also after a crash`, async (t) => {
    for (const ending of ['', `process.kill(process.pid, 'SIGKILL')`]) {
      const { cwd, run, leftovers } = project(t, sharing(ending));
      const { stdout, stderr } = await run(...command);
      assert.doesNotMatch(stdout + stderr, /EEXIST|--real-files/);
      assert.deepEqual([readFileSync(join(cwd, 'seen'), 'utf8'), leftovers()], ['text', ['seen']]);
    }
  });

  test(`${command[0]} removes what a child was shown after Ctrl-C`, async (t) => {
    const waiting = `require('child_process').spawn('cat')`;
    const { cwd, start, leftovers } = project(t, sharing(waiting));
    const child = start(...command);
    while (!existsSync(join(cwd, 'seen'))) await sleep(10);
    child.kill('SIGINT');
    await child.result;
    assert.deepEqual(leftovers(), ['seen']);
  });
}
