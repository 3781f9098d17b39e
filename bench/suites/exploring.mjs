// How soon gyre explore meets each real race, and how many runs it makes, beside rerunning Node.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_ENV, printTable, ratio, withScratchFolder } from '../measure.mjs';

const RERUN_SECONDS = 4;
const RATE_SECONDS = 2;
const RATE_TARGET = 40;

const SMALL_PROGRAM = `
const fs = require('fs');
let left = 8;
const done = () => --left || console.log('done');
for (let i = 0; i < 4; i++) {
  fs.stat(__filename, done);
  setTimeout(done, 0);
}`;

/** @param {string[]} command */
function run([program, ...words]) {
  const began = performance.now();
  const { stdout } = spawnSync(program, words, { env: BARE_ENV, encoding: 'utf8' });
  return { stdout, seconds: (performance.now() - began) / 1000 };
}

/**
 * @typedef {{ runs: number, seconds: number, found: boolean }} Search
 * @param {string[]} command
 * @param {number} limit seconds
 * @returns {Search}
 */
function rerun(command, limit) {
  const search = { runs: 0, seconds: 0, found: false };
  while (!search.found && search.seconds < limit) {
    const { stdout, seconds } = run(command);
    search.runs++;
    search.seconds += seconds;
    search.found = stdout.startsWith('RACE:');
  }
  return search;
}

/**
 * The time includes confirming, shrinking and explaining what was found.
 * @param {string} gyre
 * @param {string[]} words
 * @returns {Search}
 */
function explore(gyre, words) {
  const { stdout, seconds } = run([gyre, 'explore', '--json', ...words]);
  /** @type {{ runs: number, outcomes: { stdout: string }[] }} */
  const { runs, outcomes } = JSON.parse(stdout);
  return { runs, seconds, found: outcomes.some((outcome) => outcome.stdout.startsWith('RACE:')) };
}

/** @param {Search} search */
function describe({ runs, seconds, found }) {
  return `${found ? '' : 'not in '}${runs} run${runs === 1 ? '' : 's'}, ${seconds.toFixed(2)} s`;
}

/** @param {import('../run.mjs').Bench} bench */
function printRaces({ root, gyre, node }) {
  const folder = join(root, 'tests/races');
  const drivers = readdirSync(folder).filter((name) => name.endsWith('.js'));
  printTable([
    ['Race', 'gyre explore --bail', 'Rerunning Node 26'],
    ...drivers.map((name) => [
      name.replace('.js', ''),
      describe(explore(gyre, ['--bail', join(folder, name), 'racy'])),
      describe(rerun([node, join(folder, name), 'racy'], RERUN_SECONDS)),
    ]),
  ]);
}

/**
 * Runs a second: of the search with one job, and of the faster Node.
 * @param {import('../run.mjs').Bench} bench
 * @param {string} file
 */
function ratesOf({ gyre, node }, file) {
  const [own, ...nodes] = [
    explore(gyre, ['--jobs', '1', '--time-limit', `${RATE_SECONDS}`, file]),
    rerun([node, file], RATE_SECONDS),
    rerun([process.execPath, file], RATE_SECONDS),
  ].map(({ runs, seconds }) => runs / seconds);
  return { own, rerun: Math.max(...nodes) };
}

/** @param {import('../run.mjs').Bench} bench */
function printRates(bench) {
  const rates = withScratchFolder((folder) => {
    const file = join(folder, 'small.js');
    writeFileSync(file, SMALL_PROGRAM);
    return {
      'One outcome': ratesOf(bench, file),
      'Thousands of outcomes': ratesOf(bench, join(bench.root, 'bench/workloads/explore-stats.js')),
    };
  });
  printTable([
    ['Runs a second', 'gyre explore', 'Rerunning Node', 'Times as many'],
    ...Object.entries(rates).map(([name, { own, rerun }]) => [
      name,
      own.toFixed(0),
      rerun.toFixed(0),
      ratio(own, rerun, RATE_TARGET, 0),
    ]),
  ]);
}

/** @param {import('../run.mjs').Bench} bench */
export default async function exploring(bench) {
  printRaces(bench);
  console.log();
  printRates(bench);
}
