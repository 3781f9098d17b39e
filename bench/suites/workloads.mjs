// Each workload on gyre and on its peers: wall time, peak memory, and the targets for both.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { chart } from '../chart.mjs';
import { printTable, race, ratio } from '../measure.mjs';
import { WORKLOADS, fileOf, printsDone } from '../workloads.mjs';

/**
 * @typedef {import('../measure.mjs').Figures} Figures
 * @typedef {{ kind: string, name: string, command: string[] }} Runtime
 * @typedef {Record<string, Figures | undefined>} Results by the runtime's name
 */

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
  const qjs = results.qjs && { name: 'qjs', ...results.qjs };
  const against = { fastest: fastest(peers, results), Node: node, qjs }[rival];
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
  if (!(name in results)) return '';
  const figures = results[name];
  if (!figures) return 'failed';
  const milliseconds = figures.seconds * 1000;
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} / ${figures.megabytes.toFixed(1)}`;
}

/** @param {import('../run.mjs').Bench} bench */
export default function ({ gyre, node, bun, deno, qjs, only, report }) {
  const nodes = [peer('Node', process.execPath), peer('Node', node)];
  if (nodes[0].name === nodes[1].name) nodes.shift();
  const peers = [...nodes, peer('Bun', bun), peer('Deno', deno, 'run', '-A')];
  const runtimes = [{ name: 'gyre', command: [gyre] }, ...peers];
  const engine = { name: 'qjs', command: [qjs] };

  const asked = WORKLOADS.filter(({ name }) => only.length === 0 || only.includes(name));
  const runs = asked.map((workload) => {
    const entrants = workload.rival === 'qjs' ? [...runtimes, engine] : runtimes;
    const contenders = entrants.map(({ name, command }) => ({
      name,
      command: [...command, fileOf(workload)],
      accept: printsDone(workload.done),
    }));
    console.error(`${workload.name}...`);
    return { ...workload, results: race(contenders) };
  });

  printTable([
    ['Workload', 'Against', 'Time', 'Peak memory against Node'],
    ...runs.map((run) => targetRow(run, run.results, peers)),
  ]);
  const names = runtimes.map(({ name }) => name);
  const columns = [...names, engine.name];
  const machine = `${cpus().length} cores (${cpus()[0].model})`;
  const load = `a load average of ${loadavg()[1].toFixed(1)}`;
  console.log(`\nMilliseconds / megabytes, on ${machine} at ${load}:\n`);
  printTable([
    ['Workload', ...columns],
    ...runs.map(({ name, results }) => [name, ...columns.map((who) => figuresCell(results, who))]),
  ]);
  if (only.length === 0) writeFileSync(join(report, 'performance.svg'), chart(names, runs));
}
