// The programs in workloads/, and what is asked of gyre on each.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {number} done the count that a right run prints
 * @property {'fastest' | 'Node'} rival whose time gyre's is compared with
 * @property {number} time at most this many times the rival's
 * @property {number} [memory] at most this many times Node's; 1 unless given
 */

/** @type {Workload[]} */
export const WORKLOADS = [
  { name: 'startup', done: 1, rival: 'fastest', time: 0.25, memory: 0.13 },
  { name: 'worker-spawn', done: 50, rival: 'fastest', time: 0.1 },
  { name: 'immediates-chain', done: 5e5, rival: 'fastest', time: 0.6 },
  { name: 'message-channel', done: 2e5, rival: 'fastest', time: 0.6 },
  { name: 'timers-fire', done: 1e6, rival: 'fastest', time: 0.7, memory: 0.6 },
  { name: 'timers-cancel', done: 2e6, rival: 'fastest', time: 1 },
  { name: 'read-file', done: 4e4, rival: 'Node', time: 1 },
  { name: 'next-tick', done: 5e6, rival: 'Node', time: 1 },
  { name: 'tcp-echo', done: 75e3, rival: 'Node', time: 1.1 },
  { name: 'immediates-batch', done: 2e6, rival: 'Node', time: 1.2 },
  { name: 'queue-microtask', done: 5e6, rival: 'Node', time: 1.5 },
  { name: 'await-chain', done: 2e6, rival: 'Node', time: 3.5 },
  { name: 'compute', done: 5, rival: 'Node', time: 7.5 },
];

/** The one constant of a workload that sets its size. */
const SIZE = /(?<=^const (?:N|ROUNDS) = ).*(?=;$)/m;

/** @param {Workload} workload */
export function fileOf({ name }) {
  return fileURLToPath(new URL(`workloads/${name}.js`, import.meta.url));
}

/** @param {Workload} workload */
export function hasSize(workload) {
  return SIZE.test(readFileSync(fileOf(workload), 'utf8'));
}

/**
 * @param {number} count
 * @returns {(stdout: string) => boolean}
 */
export function printsDone(count) {
  return (stdout) => stdout === `done ${count}\n`;
}

/**
 * Writes a copy that is `factor` times as large into `folder`.
 * @param {Workload} workload
 * @param {number} factor
 * @param {string} folder
 */
export function resized(workload, factor, folder) {
  const file = join(folder, `${workload.name}-${factor}.js`);
  const text = readFileSync(fileOf(workload), 'utf8');
  writeFileSync(
    file,
    text.replace(SIZE, (size) => String(Number(size) * factor)),
  );
  return { file, accept: printsDone(workload.done * factor) };
}
