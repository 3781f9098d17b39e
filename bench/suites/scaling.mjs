// What each workload costs gyre at ten times its size.
import { printTable, ratio, timeAll, withScratchFolder } from '../measure.mjs';
import { WORKLOADS, hasSize, printsDone, resized } from '../workloads.mjs';

const FACTOR = 10;
/** "About ten times": a single run is noisy, and a larger heap falls out of the caches. */
const LIMIT = 13;

/** Lists that are easily made to take the square of their size. Each script counts to `N`. */
const LISTS = {
  'url-parameters': {
    size: 20_000,
    script: `const { searchParams } = new URL('http://localhost/');
      for (let n = 0; n < N; n++) searchParams.append('k' + n, n);
      console.log('done', [...searchParams].length);`,
  },
  'emitter-listeners': {
    size: 2000,
    script: `const emitter = new (require('events'))().setMaxListeners(0);
      const listeners = Array.from({ length: N }, () => () => {});
      for (const listener of listeners) emitter.on('x', listener);
      for (const listener of listeners) emitter.off('x', listener);
      console.log('done', N - emitter.listenerCount('x'));`,
  },
  'integer-keys': {
    size: 3000,
    script: `const table = {};
      for (let n = 0; n < N; n++) table[n * 65536] = n;
      console.log('done', Object.keys(table).length);`,
  },
  'map-keys': {
    size: 20_000,
    script: `const map = new Map();
      for (let n = 0; n < N; n++) map.set(BigInt(n) << 32n, n).set(n, n);
      console.log('done', map.size / 2);`,
  },
  constants: {
    size: 5000,
    script: `const lines = Array.from({ length: N }, (_, n) => 'const c' + n + ' = ' + (n + 1));
      console.log('done', (0, eval)(lines.join(';') + '; c' + (N - 1)));`,
  },
};

/**
 * @param {string} name
 * @param {(factor: number) => Omit<import('../measure.mjs').Contender, 'name'>} atSize
 */
function rowOf(name, atSize) {
  const contenders = [
    { name: 'usual', ...atSize(1) },
    { name: 'large', ...atSize(FACTOR) },
  ];
  const { usual, large } = timeAll(contenders, 3);
  return [
    name,
    ratio(large?.seconds, usual?.seconds, LIMIT),
    ratio(large?.megabytes, usual?.megabytes, FACTOR),
  ];
}

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre }) {
  // The size of `compute` only repeats the same work.
  const growing = WORKLOADS.filter((workload) => workload.name !== 'compute' && hasSize(workload));
  const workloads = withScratchFolder((folder) =>
    growing.map((workload) =>
      rowOf(workload.name, (factor) => {
        const { file, accept } = resized(workload, factor, folder);
        return { command: [gyre, file], accept };
      }),
    ),
  );
  const lists = Object.entries(LISTS).map(([name, { size, script }]) =>
    rowOf(name, (factor) => ({
      command: [gyre, '-e', `const N = ${size * factor}; ${script}`],
      accept: printsDone(size * factor),
    })),
  );
  printTable([['Workload', 'Time', 'Peak memory'], ...workloads, ...lists]);
}
