// What is reported when a run's connection is refused. All of it happens in a network namespace of
// the test's own, where a server stands in for another machine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { UNHURRIED } from '../support/explore.mjs';
import { gyre, gyrePath, scratchFolder } from '../support/gyre.mjs';

const ADDRESS = '192.0.2.1';
const SET_UP = `PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && ip address add ${ADDRESS} dev lo`;
const skip = spawnSync('unshare', ['-rn', 'sh', '-c', SET_UP]).status !== 0 && 'no namespaces here';

const FILES = {
  'server.js': `const [program, ...args] = process.argv.slice(2);
    require('net').createServer((socket) => socket.on('error', () => {}).end('hello\\n'))
      .listen(8000, '${ADDRESS}', () =>
        require('child_process').spawn(program, args, { stdio: 'inherit' }).on('exit', process.exit));`,
  'main.js': `require('net').connect(8000, '${ADDRESS}').on('data', (data) => console.log(data + ''));`,
};

function besideServer(t, ...args) {
  const command = [process.execPath, 'server.js', gyrePath, ...args, 'main.js'];
  return gyre(['-rn', 'sh', '-c', `${SET_UP} && exec "$@"`, 'sh', ...command], {
    program: 'unshare',
    cwd: scratchFolder(t, FILES),
    env: { COLUMNS: '1000' },
  });
}

test('a refused connection is neither a failure nor complete', { skip }, async (t) => {
  const search = ['explore', '--json', '--runs', '3', ...UNHURRIED];
  const { code, stdout } = await besideServer(t, ...search);
  const { complete, inconclusive, end, notes } = JSON.parse(stdout);
  assert.deepEqual([code, complete, inconclusive, end], [3, false, true, 'obstructed']);
  assert.match(notes[0], /192\.0\.2\.1.*--real-network/);

  const real = await besideServer(t, ...search, '--real-network');
  assert.deepEqual([real.code, JSON.parse(real.stdout).outcomes[0].stdout], [0, 'hello\n\n']);
});

test('compare and --schedule say so too', { skip }, async (t) => {
  const compared = await besideServer(t, 'compare', '--time-limit', '100');
  assert.match(compared.stdout, /Note: .*--real-network/);
  assert.match((await besideServer(t, '--schedule', 'g1')).stderr, /^gyre: .*--real-network/);
});
