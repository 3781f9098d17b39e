// window.gyre, for scripts and tests.
/** @import { Action } from './commands.js' */
import { ACTION_KINDS, RUN_TIME, USUAL_SCHEDULE, fileNameOf, jobOf } from './commands.js';
import { Runner } from './runner.js';
import { english } from './text/english.js';

const runner = new Runner();

/**
 * @param {string} text
 * @param {{ host?: string, name?: string, actions?: Action[], timeLimit?: number }} options
 */
export async function run(text, options = {}) {
  const { host, name = fileNameOf(text), actions = [], timeLimit = RUN_TIME, ...rest } = options;
  const [unknown] = Object.keys(rest);
  if (unknown) throw new TypeError(`gyre.run has no option "${unknown}"`);
  if (!/^(?!\.\.?$)[^/\0]+$/.test(name)) throw new TypeError(`"${name}" is not a file's name`);
  const odd = actions.find(({ kind }) => !ACTION_KINDS.includes(kind));
  if (odd) throw new TypeError(`a user can click, type or press, but not "${odd.kind}"`);

  const words = ['run', '--schedule', USUAL_SCHEDULE, ...(host ? ['--host', host] : [])];
  const job = jobOf(words, { name, files: [[name, text]], actions, timeLimit });
  const { stdout, stderr, exit, stopReason } = await runner.run(job);
  if (!stopReason) return { stdout, stderr, exit };
  return { stdout, stderr: `${stderr}gyre: ${english.stopped[stopReason]}\n`, exit: 1 };
}
