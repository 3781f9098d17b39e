// `gyre test` on the Jest projects of tests/flaky, beside their own Jest on Node.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { BARE_ENV, printTable, withScratchFolder } from '../measure.mjs';

const ROUNDS = 3;
const SEARCH_SECONDS = 10;

const FILES = [
  ['Jest 29, Babel', 'jest29', 'test/templates.test.js'],
  ['Jest 29, ts-jest', 'ts-jest', 'test/retry.test.ts'],
  ['Jest 30, jsdom, React', 'jest30-jsdom', 'test/CityPicker.test.jsx'],
];

/** It has more orders than a search can try in that time. */
const SEARCHED_TEST = 'the cities come from the server';

/**
 * Runs a command on one core. The shell's `time` counts its children too.
 * @param {string[]} command
 * @param {string} cwd
 * @param {string} cache
 */
function timed(command, cwd, cache) {
  const env = { ...BARE_ENV, TMPDIR: cache, XDG_CACHE_HOME: cache, TIMEFORMAT: '%R %U %S' };
  const words = ['-c', 'time taskset --cpu-list 0 "$@"', 'bash', ...command];
  const { status, stdout, stderr } = spawnSync('bash', words, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  const [wall, user, system] = stderr.trimEnd().split(/\s/).slice(-3).map(Number);
  return { stdout, wall, processor: user + system };
}

/**
 * The best of some rounds, after one that fills the cache.
 * @param {Parameters<typeof timed>} run
 */
function warm(...run) {
  const rounds = Array.from({ length: ROUNDS + 1 }, () => timed(...run)).slice(1);
  const best = (/** @type {'wall' | 'processor'} */ key) =>
    Math.min(...rounds.map((it) => it[key]));
  return { wall: best('wall'), processor: best('processor') };
}

/** @param {import('../run.mjs').Bench} bench */
export default async function jest({ root, gyre, node }) {
  const folderOf = (/** @type {string} */ project) => join(root, 'tests/flaky', project);
  /** @param {string} folder */
  const onNode = (folder) => [
    node,
    createRequire(`${folder}/`).resolve('jest/bin/jest'),
    '--runInBand',
  ];

  withScratchFolder((cache) => {
    printTable([
      ['One file, with a warm cache', 'Jest on Node 26', 'gyre test --runs 1'],
      ...FILES.map(([name, project, file]) => {
        const folder = folderOf(project);
        const base = warm([...onNode(folder), file], folder, cache).processor;
        const own = warm([gyre, 'test', '--runs', '1', file], folder, cache).processor;
        return [name, `${base.toFixed(2)} s`, `${own.toFixed(2)} s, ${(own / base).toFixed(2)}×`];
      }),
    ]);
    console.log();

    const [, project, file] = FILES[FILES.length - 1];
    const folder = folderOf(project);
    const base = 1 / warm([...onNode(folder), '-t', SEARCHED_TEST, file], folder, cache).wall;
    const options = ['--json', '--jobs', '1', '--time-limit', `${SEARCH_SECONDS}`];
    const search = timed([gyre, 'test', ...options, '--name', SEARCHED_TEST, file], folder, cache);
    const own = JSON.parse(search.stdout).tests[0].runs / search.wall;
    printTable([
      ['One Jest test, on one core', 'Runs a second'],
      ['Rerunning Jest on Node 26', base.toFixed(1)],
      ['gyre test', `${own.toFixed(0)}, ${(own / base).toFixed(0)}×`],
    ]);
  });
}
