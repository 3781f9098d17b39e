// Creating, running and freeing a runtime, against a bare QuickJS context in the same process.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { printTable, ratio } from '../measure.mjs';

const HOSTS = ['node', 'node10', 'browser'];
const TARGET = 2;

/** @param {import('../run.mjs').Bench} bench */
export default async function ({ gyre }) {
  const build = dirname(gyre);
  execFileSync('cmake', ['--build', build, '--target', 'bench_embedding']);
  const output = execFileSync(join(build, 'bench_embedding'), { encoding: 'utf8' });
  const [bare, ...times] = output.split(' ').map(Number);
  printTable([
    ['Create, run and free', 'µs', 'Against a bare context'],
    ['A bare QuickJS context', bare.toFixed(0), ''],
    ...HOSTS.map((host, at) => [
      `gyre, ${host}`,
      times[at].toFixed(0),
      ratio(times[at], bare, TARGET),
    ]),
  ]);
}
