// What it costs to watch a program: a trace of an example, and the doctor and the tracer at work.
import { join } from 'node:path';
import { printTable, ratio, timeAll, withScratchFolder } from '../measure.mjs';
import { fileOf, printsDone, WORKLOADS } from '../workloads.mjs';

const EXAMPLE = 'examples/00-tour.js';
const TRACE_TARGET = 2;
const DOCTOR_TARGET = 1.5;
const EXAMINED = [
  'await-chain',
  'next-tick',
  'immediates-chain',
  'immediates-batch',
  'timers-fire',
];

/** Programs of some hundred thousand events, which is as long as a trace gets. */
const TRACED = {
  calls: 'function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(23);',
  awaits: '(async () => { for (let i = 0; i < 50000; i++) await i; })();',
  tasks: 'let n = 20000; (function next() { if (n--) setImmediate(next); })();',
};

const LONG_CHAIN =
  'let p = Promise.resolve(0); for (let i = 0; i < 1e6; i++) p = p.then((n) => n + 1);';

/** For a command whose exit code 1 also counts as a good run. @param {string} program */
const allowingExit1 = (program) => ['sh', '-c', '"$@" || test $? = 1', 'sh', program];

/** @param {import('../run.mjs').Bench} bench */
function traceExample({ root, gyre, node }) {
  const { traced, started } = withScratchFolder((folder) => {
    const page = join(folder, 'run.html');
    const command = [gyre, 'trace', '--virtual-time', '-o', page, join(root, EXAMPLE)];
    const contenders = [
      { name: 'traced', command },
      { name: 'started', command: [node, '-e', ''] },
    ];
    return timeAll(contenders, 15);
  });
  printTable([
    ['Traced to HTML', "Time against Node's start-up"],
    [EXAMPLE, ratio(traced?.seconds, started?.seconds, TRACE_TARGET)],
  ]);
}

/** @param {import('../run.mjs').Bench} bench */
function examineWorkloads({ gyre }) {
  const rows = WORKLOADS.filter(({ name }) => EXAMINED.includes(name)).map((workload) => {
    const file = fileOf(workload);
    const accept = printsDone(workload.done);
    // With a finding the doctor exits 1. The plain run uses the shell too, to be fair.
    const shell = allowingExit1(gyre);
    const { plain, examined } = timeAll(
      [
        { name: 'plain', command: [...shell, file], accept },
        {
          name: 'examined',
          command: [...shell, 'doctor', file],
          accept: (stdout) => stdout.includes('Loop delay'),
        },
      ],
      5,
    );
    return [workload.name, ratio(examined?.seconds, plain?.seconds, DOCTOR_TARGET)];
  });
  printTable([['Under the doctor', 'Time against a plain run'], ...rows]);
}

/** @param {import('../run.mjs').Bench} bench */
function traceHotLoops({ gyre }) {
  const rows = Object.entries(TRACED).map(([name, code]) => {
    const trace = [gyre, 'trace', '--format', 'json', '-o', '/dev/null'];
    const { plain, traced, bare } = timeAll(
      [
        { name: 'plain', command: [gyre, '-e', code] },
        { name: 'traced', command: [...trace, '-e', code] },
        { name: 'bare', command: [...trace, '--no-values', '-e', code] },
      ],
      3,
    );
    return [name, ...[traced, bare].map((run) => ratio(run?.seconds, plain?.seconds))];
  });
  printTable([['Traced to JSON', 'Time against a plain run', 'With --no-values'], ...rows]);
}

/** @param {import('../run.mjs').Bench} bench */
function traceLongChain({ gyre, baseline }) {
  // The trace ends at its limit of events, and then gyre exits 1.
  const traced = (/** @type {string} */ program) => [
    ...allowingExit1(program),
    ...['trace', '-o', '/dev/null', '--format', 'json', '-e', LONG_CHAIN],
  ];
  const contenders = [
    { name: 'Not traced', command: [gyre, '-e', LONG_CHAIN] },
    { name: 'Traced', command: traced(gyre) },
    ...(baseline ? [{ name: 'Traced by the baseline', command: traced(baseline) }] : []),
  ];
  const results = timeAll(contenders, 3);
  const rows = Object.entries(results).map(([name, figures]) => [
    name,
    figures?.seconds.toFixed(2) ?? 'failed',
    figures?.megabytes.toFixed(0) ?? 'failed',
  ]);
  if (baseline) {
    const [, own, other] = Object.values(results);
    const time = ratio(own?.seconds, other?.seconds);
    rows.push(['Traced, against the baseline', time, ratio(own?.megabytes, other?.megabytes)]);
  }
  printTable([['A chain of a million promises', 'Seconds', 'MB'], ...rows]);
}

/** @param {import('../run.mjs').Bench} bench */
export default function run(bench) {
  traceExample(bench);
  console.log();
  examineWorkloads(bench);
  console.log();
  traceHotLoops(bench);
  console.log();
  traceLongChain(bench);
}
