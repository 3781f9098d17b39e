// What the observer costs while there is none. That is less than the noise in any time, so this
// counts instructions, against a build whose tasks never test for an observer.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { measureOnce, printTable, ratio, withScratchFolder } from '../measure.mjs';
import { WORKLOADS, resized } from '../workloads.mjs';

const TARGET = 1.02;
/** Counting is slow, and needs no long run. */
const FACTOR = 0.1;
/** Those that do least besides running tasks. */
const COUNTED = /^(immediates|timers|next-tick|queue-microtask|await-chain)/;

/**
 * @param {string} program
 * @param {import('../workloads.mjs').Workload} workload
 */
function countInstructions(program, workload) {
  return withScratchFolder((folder) => {
    const { file, accept } = resized(workload, FACTOR, folder);
    const counts = join(folder, 'counts');
    const counter = ['--tool=cachegrind', '--cache-sim=no', `--cachegrind-out-file=${counts}`];
    const command = ['valgrind', ...counter, program, file];
    if (!measureOnce({ name: workload.name, command, accept })) return undefined;
    return Number(/^summary: (\d+)/m.exec(readFileSync(counts, 'utf8'))?.[1]);
  });
}

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre }) {
  const build = dirname(gyre);
  execFileSync('cmake', ['--build', build, '--target', 'gyre_unobservable']);
  const rows = WORKLOADS.filter(({ name }) => COUNTED.test(name)).map((workload) => {
    const usual = countInstructions(gyre, workload);
    const bare = countInstructions(join(build, 'gyre_unobservable'), workload);
    return [workload.name, ratio(usual, bare, TARGET, 3)];
  });
  printTable([['Workload', 'Instructions'], ...rows]);
}
