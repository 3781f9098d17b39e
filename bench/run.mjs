// Runs each suite in suites/: a module whose default export takes a Bench and prints its tables.
// Leaves a copy of docs/performance.md with those tables in bench/ beside the program.
//   run.mjs [--gyre PROGRAM] [--baseline PROGRAM] [SUITE or WORKLOAD...]
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, parseArgs } from 'node:util';

/**
 * @typedef {object} Bench
 * @property {string} root the project's folder
 * @property {string} report the folder for the page and its chart
 * @property {string} gyre
 * @property {string} [baseline] another build of gyre, to compare with
 * @property {string} node conda-forge's Node; `process.execPath` is the system's
 * @property {string} bun
 * @property {string} deno
 * @property {string[]} only the workloads asked for; empty for all
 */

/**
 * What `action` prints; it is shown as well.
 * @param {() => Promise<void>} action
 */
async function printedBy(action) {
  const { log } = console;
  let text = '';
  console.log = (...values) => {
    text += `${format(...values)}\n`;
    log(...values);
  };
  try {
    await action();
  } finally {
    console.log = log;
  }
  return text;
}

/**
 * Replaces what stands between `<!-- SUITE -->` and the next `<!-- end -->`.
 * @param {string} page
 * @param {string} suite
 * @param {string} tables
 */
function withTables(page, suite, tables) {
  const place = new RegExp(`(?<=<!-- ${suite} -->).*?(?=<!-- end -->)`, 's');
  return page.replace(place, () => `\n\n${tables.trim()}\n\n`);
}

const { values, positionals } = parseArgs({
  options: { gyre: { type: 'string', default: 'build/gyre' }, baseline: { type: 'string' } },
  allowPositionals: true,
});
const root = fileURLToPath(new URL('..', import.meta.url));
const gyre = resolve(values.gyre ?? '');
const peer = (/** @type {string} */ name) => resolve(root, '.deps/peers/bin', name);
const suites = readdirSync(join(root, 'bench/suites')).map((file) => file.replace('.mjs', ''));
const only = positionals.filter((name) => !suites.includes(name));

const unknown = only.find((name) => !existsSync(join(root, `bench/workloads/${name}.js`)));
if (unknown) {
  console.error(`bench: "${unknown}" is neither a workload nor a suite (${suites.join(', ')})`);
  process.exit(2);
}

/** @type {Bench} */
const bench = {
  root,
  report: join(dirname(gyre), 'bench'),
  gyre,
  baseline: values.baseline && resolve(values.baseline),
  node: resolve(root, '.deps/node/bin/node'),
  bun: peer('bun'),
  deno: peer('deno'),
  only,
};

mkdirSync(bench.report, { recursive: true });
let page = readFileSync(join(root, 'docs/performance.md'), 'utf8');
for (const suite of suites) {
  const asked = positionals.includes(suite) || (suite === 'workloads' && only.length > 0);
  if (positionals.length > 0 && !asked) continue;
  console.log(`\n## ${suite}\n`);
  try {
    const tables = await printedBy(async () => {
      await (await import(`./suites/${suite}.mjs`)).default(bench);
    });
    if (only.length === 0) page = withTables(page, suite, tables);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}
writeFileSync(join(bench.report, 'performance.md'), page);
console.log(`\nTo publish these figures: cp ${relative('', bench.report)}/performance.* docs/`);
