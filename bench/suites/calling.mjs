// A call from C through a handle, against a bare JS_Call() of the same function.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { printTable, ratio } from '../measure.mjs';

const HOSTS = ['node', 'node10', 'browser'];
const TARGET = 2;

/** @param {import('../run.mjs').Bench} bench */
export default async function ({ gyre }) {
  const build = dirname(gyre);
  execFileSync('cmake', ['--build', build, '--target', 'bench_calling']);
  const lines = execFileSync(join(build, 'bench_calling'), { encoding: 'utf8' }).split('\n');
  printTable([
    ['A call from C', '`JS_Call`, ns', '`gyre_invoke`, ns', 'Against `JS_Call`'],
    ...HOSTS.map((host, at) => {
      const [bare, time] = lines[at].split(' ').map(Number);
      return [host, bare.toFixed(1), time.toFixed(1), ratio(time, bare, TARGET)];
    }),
  ]);
}
