// window.gyre, for scripts and tests.
import { RUN_TIME, USUAL_SCHEDULE, fileNameOf, jobOf } from './commands.js';
import { Runner } from './runner.js';
import { english } from './text/english.js';

const runner = new Runner();

/**
 * @param {string} text
 * @param {{ host?: string, name?: string, clicks?: string[], timeLimit?: number }} options
 */
export async function run(text, options = {}) {
  const { host, name = fileNameOf(text), clicks = [], timeLimit = RUN_TIME, ...rest } = options;
  const [unknown] = Object.keys(rest);
  if (unknown) throw new TypeError(`gyre.run has no option "${unknown}"`);
  if (!/^(?!\.\.?$)[^/\0]+$/.test(name)) throw new TypeError(`"${name}" is not a file's name`);

  const words = ['run', '--schedule', USUAL_SCHEDULE, ...(host ? ['--host', host] : [])];
  const job = jobOf(words, { name, text, clicks, timeLimit });
  const { stdout, stderr, exit, stopReason } = await runner.run(job);
  if (!stopReason) return { stdout, stderr, exit };
  return { stdout, stderr: `${stderr}gyre: ${english.stopped[stopReason]}\n`, exit: 1 };
}
