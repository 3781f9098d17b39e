// The gyre commands that the page gives, as jobs for a Runner.
/** @import { Job } from './runner.js' */
import { embedded } from './embedded.js';

/** @typedef {{ kind: string, value: string }} Action what a page's user does */

/**
 * @typedef {object} Program
 * @property {string} code
 * @property {string} host
 * @property {Action[]} actions
 * @property {string} schedule a token
 */

export const ACTION_KINDS = ['click', 'type', 'press'];
export const USUAL_SCHEDULE = 'g1';
export const RUN_TIME = 5000;
const MEMORY_LIMIT_MB = 256;
const MAX_EVENTS = 50000;
const SEARCH_SECONDS = 3;
/** For commands that make many runs, and limit the time of each themselves. */
const LONG_TIME = 15000;

/** @param {string} code */
export function isPage(code) {
  return code.trimStart().startsWith('<');
}

/** @param {string} code */
export function fileNameOf(code) {
  return isPage(code) ? 'index.html' : 'main.js';
}

/** @param {Program} program */
export function hostOf({ code, host }) {
  return isPage(code) ? 'browser' : host;
}

/**
 * @param {string[]} words
 * @param {{ name: string, files: Job['files'], actions: Action[], timeLimit: number }} run
 * @returns {Job}
 */
export function jobOf(words, { name, files, actions, timeLimit }) {
  const flags = actions.flatMap(({ kind, value }) => [`--${kind}`, value]);
  flags.push('--memory-limit', String(MEMORY_LIMIT_MB));
  return { words: [...words, ...flags, '--', name], files, timeLimit };
}

/**
 * A page also gets the files that the lessons load, such as Vue.
 * @param {Program} program
 * @param {number} timeLimit
 * @param {string[]} words
 */
function jobFor({ code, actions }, timeLimit, ...words) {
  const name = fileNameOf(code);
  if (!isPage(code)) return jobOf(words, { name, files: [[name, code]], actions: [], timeLimit });
  const given = actions.filter(({ value }) => value !== '');
  return jobOf(words, {
    name,
    files: [[name, code], ...embedded.files],
    actions: given,
    timeLimit,
  });
}

/** @param {Program} program */
export function traceJob(program) {
  const format = ['--format', 'json', '--max-events', String(MAX_EVENTS)];
  const order = ['--host', hostOf(program), '--schedule', program.schedule];
  if (program.schedule !== USUAL_SCHEDULE) order.push('--race');
  return jobFor(program, RUN_TIME, 'trace', ...format, ...order);
}

/** @param {Program} program */
export function compareJob(program) {
  return jobFor(program, LONG_TIME, 'compare');
}

/** @param {Program} program */
export function exploreJob(program) {
  const limit = ['--time-limit', String(SEARCH_SECONDS)];
  return jobFor(program, LONG_TIME, 'explore', '--json', '--host', hostOf(program), ...limit);
}
