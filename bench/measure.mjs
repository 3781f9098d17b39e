// Times commands against each other. Only ratios within one run mean anything.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {string[]} command
 * @property {string} [cwd]
 * @property {(stdout: string) => boolean} [accept] a run counts only if this holds, and it exits 0
 *
 * @typedef {object} Figures
 * @property {number} seconds the best wall time
 * @property {number} megabytes peak resident memory
 */

/** Extra CA certificates in the environment more than double Node's start-up. */
export const BARE_ENV = { PATH: '/usr/bin:/bin', HOME: tmpdir(), NO_COLOR: '1' };

/**
 * The wall time in seconds; undefined if the run failed.
 * @param {Contender} contender
 * @param {string[]} [wrapper]
 */
export function timeOnce({ command, cwd, accept = () => true }, wrapper = []) {
  const [program, ...args] = [...wrapper, ...command];
  const began = performance.now();
  const { status, stdout } = spawnSync(program, args, {
    cwd,
    env: BARE_ENV,
    encoding: 'utf8',
    timeout: 120_000,
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - began) / 1000;
  return status === 0 && accept(stdout) ? seconds : undefined;
}

/**
 * A run of its own, which also warms the caches: the wrapper would add to the time.
 * @param {Contender} contender
 */
function peakMegabytes(contender) {
  return withScratchFolder((folder) => {
    const file = join(folder, 'peak');
    if (timeOnce(contender, ['/usr/bin/time', '-f', '%M', '-o', file]) === undefined) return;
    return Number(readFileSync(file, 'utf8')) / 1024;
  });
}

/**
 * Interleaved, best of `rounds`. A contender that ever fails has no figures.
 * @param {Contender[]} contenders
 * @returns {Record<string, Figures | undefined>}
 */
export function race(contenders, rounds = 5) {
  /** @type {Record<string, Figures | undefined>} */
  const results = {};
  for (const contender of contenders) {
    const megabytes = peakMegabytes(contender);
    results[contender.name] = megabytes ? { seconds: Infinity, megabytes } : undefined;
  }
  for (let round = 0; round < rounds; round++) {
    for (const contender of contenders) {
      const figures = results[contender.name];
      const seconds = figures && timeOnce(contender);
      if (figures && seconds) figures.seconds = Math.min(figures.seconds, seconds);
      else results[contender.name] = undefined;
    }
  }
  return results;
}

/**
 * @template T
 * @param {(folder: string) => T} use
 */
export function withScratchFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'gyre-bench-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * "0.42× (at most 0.6×)", with "MISSED" where it is more.
 * @param {number | undefined} value
 * @param {number | undefined} base
 * @param {number} [target]
 */
export function ratio(value, base, target) {
  if (value === undefined || base === undefined) return 'failed';
  const text = `${(value / base).toFixed(2)}×`;
  if (target === undefined) return text;
  return `${text} (${value / base > target ? 'MISSED: ' : ''}at most ${target}×)`;
}

/**
 * Prints a Markdown table whose first row is its head.
 * @param {string[][]} rows
 */
export function printTable([head, ...rows]) {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of [head, rule, ...rows]) {
    console.log(`| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
  }
}
