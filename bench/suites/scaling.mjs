// What each workload costs gyre at ten times its size.
import { printTable, race, ratio, withScratchFolder } from '../measure.mjs';
import { WORKLOADS, hasSize, resized } from '../workloads.mjs';

const FACTOR = 10;
/** "About ten times": a single run is noisy, and a larger heap falls out of the caches. */
const LIMIT = 13;

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre }) {
  const rows = WORKLOADS.filter((workload) => workload.time && hasSize(workload)).map((workload) =>
    withScratchFolder((folder) => {
      const contenders = Object.entries({ usual: 1, large: FACTOR }).map(([name, factor]) => {
        const { file, accept } = resized(workload, factor, folder);
        return { name, command: [gyre, file], accept };
      });
      const { usual, large } = race(contenders, 3);
      return [
        workload.name,
        ratio(large?.seconds, usual?.seconds, LIMIT),
        ratio(large?.megabytes, usual?.megabytes, FACTOR),
      ];
    }),
  );
  printTable([['Workload', 'Time', 'Peak memory'], ...rows]);
}
