// Times commands against each other. Only ratios within one run mean anything.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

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

/** @type {string | undefined} */
let stopwatchFolder;

/** Compiled on first use. */
function stopwatch() {
  if (!stopwatchFolder) {
    const folder = (stopwatchFolder = mkdtempSync(join(tmpdir(), 'gyre-bench-')));
    process.on('exit', () => rmSync(folder, { recursive: true }));
    const source = fileURLToPath(new URL('stopwatch.c', import.meta.url));
    execFileSync(process.env.CC ?? 'cc', ['-O2', '-o', join(folder, 'stopwatch'), source]);
  }
  return { program: join(stopwatchFolder, 'stopwatch'), file: join(stopwatchFolder, 'figures') };
}

/**
 * @param {Contender} contender
 * @returns {Figures | undefined} undefined if the run failed
 */
export function measureOnce({ command, cwd, accept = () => true }) {
  const { program, file } = stopwatch();
  const { status, stdout } = spawnSync(program, [file, ...command], {
    cwd,
    env: BARE_ENV,
    encoding: 'utf8',
    timeout: 120_000,
    maxBuffer: 1 << 30,
  });
  if (status !== 0 || !accept(stdout)) return undefined;
  const [seconds, kilobytes] = readFileSync(file, 'utf8').split(' ').map(Number);
  return { seconds, megabytes: kilobytes / 1024 };
}

/**
 * Runs the contenders in turn, and keeps the best of `rounds` for each. A contender that ever fails
 * has no figures.
 * @param {Contender[]} contenders
 * @returns {Record<string, Figures | undefined>}
 */
export function timeAll(contenders, rounds = 5) {
  /** @type {Record<string, Figures | undefined>} */
  const results = {};
  for (const { name } of contenders) results[name] = { seconds: Infinity, megabytes: Infinity };
  for (let round = 0; round < rounds; round++) {
    for (const contender of contenders) {
      const best = results[contender.name];
      const run = best && measureOnce(contender);
      results[contender.name] = run && {
        seconds: Math.min(best.seconds, run.seconds),
        megabytes: Math.min(best.megabytes, run.megabytes),
      };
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
 * "0.42×", or with a target "0.42× (target 0.6×)".
 * @param {number | undefined} value
 * @param {number | undefined} base
 * @param {number} [target]
 */
export function ratio(value, base, target, digits = 2) {
  if (value === undefined || base === undefined) return 'failed';
  const text = `${(value / base).toFixed(digits)}×`;
  if (target === undefined) return text;
  return `${text} (target ${target}×)`;
}

/**
 * "80 ms (target 100)", for what a person waits for.
 * @param {number} time
 * @param {number} target
 */
export function against(time, target) {
  return `${time.toFixed(0)} ms (target ${target})`;
}

/**
 * Prints a Markdown table whose first row is its head.
 * @param {string[][]} rows
 */
export function printTable([head, ...rows], print = console.log) {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of [head, rule, ...rows]) {
    print(`| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
  }
}
