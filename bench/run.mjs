// Runs each suite in suites/: a module whose default export takes a Bench and prints its table.
//   run.mjs [--gyre PROGRAM] [SUITE or WORKLOAD...]
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/**
 * @typedef {object} Bench
 * @property {string} root the project's folder
 * @property {string} gyre
 * @property {string} node conda-forge's Node; `process.execPath` is the system's
 * @property {string} bun
 * @property {string} deno
 * @property {string} qjs
 * @property {string[]} only the workloads asked for; empty for all
 */

const { values, positionals } = parseArgs({
  options: { gyre: { type: 'string', default: 'build/gyre' } },
  allowPositionals: true,
});
const root = fileURLToPath(new URL('..', import.meta.url));
const suites = readdirSync(resolve(root, 'bench/suites')).map((file) => file.replace('.mjs', ''));
const only = positionals.filter((name) => !suites.includes(name));
const peer = (/** @type {string} */ name) => resolve(root, '.deps/peers/bin', name);

/** @type {Bench} */
const bench = {
  root,
  gyre: resolve(values.gyre ?? ''),
  node: peer('node'),
  bun: peer('bun'),
  deno: peer('deno'),
  qjs: resolve(root, process.env.QUICKJS_ROOT ?? '.deps/quickjs', 'bin/qjs'),
  only,
};

for (const suite of suites) {
  const asked = positionals.includes(suite) || (suite === 'workloads' && only.length > 0);
  if (positionals.length > 0 && !asked) continue;
  console.log(`\n## ${suite}\n`);
  await (await import(`./suites/${suite}.mjs`)).default(bench);
}
