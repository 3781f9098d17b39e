// Each workload on gyre and on its peers: wall time, peak memory, and the targets for both.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { chart } from '../chart.mjs';
import { printTable, ratio, timeAll } from '../measure.mjs';
import { WORKLOADS, fileOf, printsDone } from '../workloads.mjs';

/**
 * @typedef {import('../measure.mjs').Figures} Figures
 * @typedef {{ kind: string, name: string, command: string[] }} Runtime
 * @typedef {Record<string, Figures | undefined>} Results by the runtime's name
 */

/** A change may make a workload this many times slower. */
const MOST_AGAINST_BASELINE = 1.1;

/** @param {string} program */
function versionOf(program) {
  return /\d+\.\d+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[0];
}

/**
 * @param {string} kind
 * @param {string[]} command
 * @returns {Runtime}
 */
function peer(kind, ...command) {
  return { kind, name: `${kind} ${versionOf(command[0])}`, command };
}

/**
 * The quickest of these runtimes that completed.
 * @param {Runtime[]} runtimes
 * @param {Results} results
 */
function fastest(runtimes, results) {
  const finishers = runtimes.flatMap(({ name }) => {
    const figures = results[name];
    return figures ? [{ name, ...figures }] : [];
  });
  return finishers.sort((a, b) => a.seconds - b.seconds).at(0);
}

/**
 * @param {import('../workloads.mjs').Workload} workload
 * @param {Results} results
 * @param {Runtime[]} peers
 */
function targetRow({ name, rival, time, memory = 1 }, results, peers) {
  const nodes = peers.filter(({ kind }) => kind === 'Node');
  const node = fastest(nodes, results);
  const against = rival === 'fastest' ? fastest(peers, results) : node;
  return [
    name,
    rival === 'fastest' ? `fastest (${against?.name})` : (against?.name ?? rival),
    ratio(results.gyre?.seconds, against?.seconds, time),
    ratio(results.gyre?.megabytes, node?.megabytes, memory),
  ];
}

/**
 * @param {Results} results
 * @param {string} name
 */
function figuresCell(results, name) {
  const figures = results[name];
  if (!figures) return 'failed';
  const milliseconds = figures.seconds * 1000;
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} / ${figures.megabytes.toFixed(1)}`;
}

/**
 * It goes to the standard error, which keeps it out of the published page.
 * @param {{name: string, results: Results}[]} runs
 */
function showAgainstBaseline(runs) {
  const rows = runs.map(({ name, results }) => [
    name,
    ratio(results.gyre?.seconds, results.baseline?.seconds, MOST_AGAINST_BASELINE),
    ratio(results.gyre?.megabytes, results.baseline?.megabytes),
    figuresCell(results, 'baseline'),
  ]);
  console.error('\nAgainst the baseline:\n');
  printTable([['Workload', 'Time', 'Peak memory', 'Baseline, ms / MB'], ...rows], console.error);
}

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre, baseline, node, bun, deno, only, report }) {
  const nodes = [peer('Node', process.execPath), peer('Node', node)];
  if (nodes[0].name === nodes[1].name) nodes.shift();
  const peers = [...nodes, peer('Bun', bun), peer('Deno', deno, 'run', '-A')];
  const runtimes = [{ name: 'gyre', command: [gyre] }, ...peers];
  const entrants = baseline ? [...runtimes, { name: 'baseline', command: [baseline] }] : runtimes;

  const asked = WORKLOADS.filter(({ name }) => only.length === 0 || only.includes(name));
  const runs = asked.map((workload) => {
    const contenders = entrants.map(({ name, command }) => ({
      name,
      command: [...command, fileOf(workload)],
      accept: printsDone(workload.done),
    }));
    console.error(`${workload.name}...`);
    return { ...workload, results: timeAll(contenders) };
  });

  printTable([
    ['Workload', 'Against', 'Time', 'Peak memory against Node'],
    ...runs.map((run) => targetRow(run, run.results, peers)),
  ]);
  const names = runtimes.map(({ name }) => name);
  const machine = `${cpus().length} cores (${cpus()[0].model})`;
  const load = `a load average of ${loadavg()[1].toFixed(1)}`;
  console.log(`\nMilliseconds / megabytes, on ${machine} at ${load}:\n`);
  printTable([
    ['Workload', ...names],
    ...runs.map(({ name, results }) => [name, ...names.map((who) => figuresCell(results, who))]),
  ]);
  if (baseline) showAgainstBaseline(runs);
  if (only.length === 0) writeFileSync(join(report, 'performance.svg'), chart(names, runs));
}
