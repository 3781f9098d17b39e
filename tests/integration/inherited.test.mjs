// What a process has from its parent, and must leave as it was.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gyrePath } from '../support/gyre.mjs';

/** What a shell prints, in which `run` runs `script`. */
async function shell(commands, script, program = ['sh', '-c']) {
  const env = { ...process.env, GYRE: gyrePath, SCRIPT: script, SHELL: '/bin/sh' };
  const text = `run() { "$GYRE" -e "$SCRIPT"; }; ${commands}`;
  return (await promisify(execFile)(program[0], [...program.slice(1), text], { env })).stdout;
}

for (const ending of ['process.stdin.pause()', 'process.exit()', 'process.kill(process.pid)']) {
  test(`a shared input is left blocking after ${ending}`, async () => {
    const flags = 'grep flags /proc/self/fdinfo/0';
    const stdout = await shell(`echo | { ${flags}; run; ${flags}; }`, `process.stdin; ${ending}`);
    const [before, after] = stdout.split('\n');
    assert.match(before, /^flags/);
    assert.equal(after, before);
  });
}

test('a signal does not leave the terminal raw', async () => {
  const script = 'process.stdin.setRawMode(true).resume(); process.kill(process.pid)';
  const onTerminal = ['script', '-q', '/dev/null', '-c'];
  const stdout = await shell('stty -g; run; echo "code $?"; stty -g', script, onTerminal);
  const [before, after] = stdout.match(/^\w+(:\w+)+/gm);
  assert.match(stdout, /code 143/);
  assert.equal(after, before);
});

test('the limit on descriptors is raised as far as it may be', async () => {
  const script = "for (let n = 0; n < 200; n++) fs.openSync('/dev/null'); console.log('opened')";
  assert.equal(await shell('ulimit -Sn 64; ulimit -Hn 256; run', script), 'opened\n');
});

test('a descriptor goes to a child only if it is given to it', async () => {
  const script = `const has = (stdio) => child_process.spawnSync('test', ['-e', '/dev/fd/3'], { stdio }).status === 0;
    console.log(has([0, 1, 2]), has([0, 1, 2, 3]));`;
  assert.equal(await shell('run 3</dev/null', script), 'false true\n');
});
