// How soon gyre explore meets each real race, and how many runs it makes, beside rerunning Node.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_ENV, printTable, withScratchFolder } from '../measure.mjs';

const RERUN_SECONDS = 4;
const RATE_SECONDS = 2;
const RATE_TARGET = 30;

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
 * @typedef {{ runs: number, seconds: number, found: boolean }} Hunt
 * @param {string[]} command
 * @param {number} limit seconds
 * @returns {Hunt}
 */
function rerun(command, limit) {
  const hunt = { runs: 0, seconds: 0, found: false };
  while (!hunt.found && hunt.seconds < limit) {
    const { stdout, seconds } = run(command);
    hunt.runs++;
    hunt.seconds += seconds;
    hunt.found = stdout.startsWith('RACE:');
  }
  return hunt;
}

/**
 * The time includes confirming, shrinking and explaining what was found.
 * @param {string} gyre
 * @param {string[]} words
 * @returns {Hunt}
 */
function explore(gyre, words) {
  const { stdout, seconds } = run([gyre, 'explore', '--json', ...words]);
  /** @type {{ runs: number, outcomes: { stdout: string }[] }} */
  const { runs, outcomes } = JSON.parse(stdout);
  return { runs, seconds, found: outcomes.some((outcome) => outcome.stdout.startsWith('RACE:')) };
}

/** @param {Hunt} hunt */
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

/** @param {import('../run.mjs').Bench} bench */
function printRates({ gyre, node }) {
  const rate = (/** @type {Hunt} */ { runs, seconds }) => runs / seconds;
  const [own, ...nodes] = withScratchFolder((folder) => {
    const file = join(folder, 'small.js');
    writeFileSync(file, SMALL_PROGRAM);
    return [
      explore(gyre, ['--jobs', '1', '--time-limit', `${RATE_SECONDS}`, file]),
      rerun([node, file], RATE_SECONDS),
      rerun([process.execPath, file], RATE_SECONDS),
    ].map(rate);
  });
  const times = own / Math.max(...nodes);
  const verdict = `${times >= RATE_TARGET ? 'met' : 'MISSED'}: at least ${RATE_TARGET}×`;
  printTable([
    ['A small program, one job', 'Runs a second'],
    ['Rerunning the faster Node', Math.max(...nodes).toFixed(0)],
    ['gyre explore', `${own.toFixed(0)}, ${times.toFixed(0)}× (${verdict})`],
  ]);
}

/** @param {import('../run.mjs').Bench} bench */
export default async function exploring(bench) {
  printRaces(bench);
  console.log();
  printRates(bench);
}
