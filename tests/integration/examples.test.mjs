import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyrePath, root, scratchFolder } from '../support/gyre.mjs';

const examples = readdirSync(join(root, 'examples')).filter((name) => /\.(js|html)$/.test(name));

function run(program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

for (const mode of ['run --order fixed', 'virtual', 'trace --virtual-time']) {
  test(`the examples print what the real hosts did, with --mode ${mode}`, () => {
    const options = ['--gyre', gyrePath, '--mode', ...mode.split(' ')];
    const paths = examples.map((name) => join('examples', name));
    run(process.execPath, ['tests/conformance/tools/check.mjs', ...options, ...paths]);
  });
}

test('the course lists every example', () => {
  const course = readFileSync(join(root, 'examples/README.md'), 'utf8');
  const listed = [...course.matchAll(/^\| \[.+?\]\((.+?)\)/gm)].map((match) => match[1]);
  assert.deepEqual(listed.sort(), examples.sort());
});

test('the demo prints a trace, and writes its viewer beside the program', (t) => {
  const folder = scratchFolder(t);
  symlinkSync(gyrePath, join(folder, 'gyre'));
  const [, story] = run('tools/demo', [join(folder, 'gyre')]).split('runs like this:');
  assert.match(story, /next, please.*take payment.*mocha is ready.*closing time/s);
  assert.ok(existsSync(join(folder, 'demo.html')));
});
