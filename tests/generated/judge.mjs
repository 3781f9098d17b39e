// Holds gyre to a real host, one program at a time.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gyre } from '../support/gyre.mjs';
import { hasFixedOrder, sourceOf } from './program.mjs';

/** From the best to the worst. */
export const VERDICTS = {
  usual: 'the host gave the order of --virtual-time',
  found: 'the host gave another order, which explore finds',
  aimed: 'explore finds that order once each run that leaves it is ended',
  beyond: 'the searches were cut short before they found that order',
  missed: 'a complete search lacks that order, but has the one of a later run',
  wrong: 'a complete search has none of the orders, or a fixed order is not the only one',
};

const HOST_RUNS = 5;

// A page has no exit code.
const same = (real, got) => real.stdout === got.stdout && (real.exit ?? got.exit) === got.exit;

/** What an aimed program does at its first wrong line. A page cannot exit, so it drops its work. */
const GIVE_UP = {
  node: 'process.reallyExit(0);',
  browser: `for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback']) {
      globalThis[name] = () => 0;
    }
    for (let id = 1; id < 100; id++) clearTimeout(id), cancelAnimationFrame(id), cancelIdleCallback(id);
    lines.length = 0;`,
};

/**
 * The program, but that it ends at its first line that is not the host's. A search then spends no
 * run on what would follow.
 */
function aimAt({ stdout }, source, host) {
  const log = `const log = (text) => {
    if (text === lines.shift()) return console.log(text);
    ${GIVE_UP[host] ?? GIVE_UP.node}
  };`;
  const lines = JSON.stringify(stdout.trimEnd().split('\n'));
  return source.replace(/^const log = .*/m, `const lines = ${lines};\n${log}`);
}

/** `budgets` are the --runs of ever longer searches, and `aimedRuns` that of an aimed one. */
export async function judge(program, { host, folder, budgets, aimedRuns }) {
  const file = join(folder, program.name);
  const source = sourceOf(program);
  writeFileSync(file, source);
  const clicks = source.includes('@click button') ? ['--click', 'button'] : [];
  const call = (args, path = file) =>
    gyre([...args, '--host', program.grammar.host, ...clicks, path], { cwd: folder });

  async function run(...flags) {
    const { stdout, code } = await call(['run', ...flags]);
    return { stdout, exit: code };
  }

  async function explore(runs, path = file) {
    const limits = ['--jobs', '1', '--time-limit', '100', '--runs', `${runs}`];
    return JSON.parse((await call(['explore', '--json', ...limits], path)).stdout);
  }

  const searches = [];
  const search = async (level) => (searches[level] ??= await explore(budgets[level]));

  async function isFound(real) {
    for (const level of budgets.keys()) {
      const { outcomes, complete } = await search(level);
      if (outcomes.some((got) => same(real, got))) return true;
      if (complete) break;
    }
    return false;
  }

  /** The token counts only if it gives the host's order in the program as it is. */
  async function isFoundByAiming(real) {
    if (!aimedRuns) return false;
    const path = join(folder, `aimed-${program.name}`);
    writeFileSync(path, aimAt(real, source, program.grammar.host));
    const { outcomes } = await explore(aimedRuns, path);
    const token = outcomes.find(({ stdout }) => stdout === real.stdout)?.schedule;
    return Boolean(token) && same(real, await run('--schedule', token));
  }

  const real = await host.run(file);
  const usual = await run('--virtual-time');
  const conclude = (verdict, got = usual) => ({ verdict, real, got });

  if (same(real, usual) && hasFixedOrder(program)) {
    const other = [await run(), ...(await search(0)).outcomes].find((got) => !same(real, got));
    return other ? conclude('wrong', other) : conclude('usual');
  }
  if (same(real, usual)) return conclude('usual');
  if (await isFound(real)) return conclude('found');
  if (!searches.at(-1).complete)
    return conclude((await isFoundByAiming(real)) ? 'aimed' : 'beyond');
  // On a busy machine a host can stall for longer than a search allows.
  for (let runs = 1; runs < HOST_RUNS; runs++) {
    if (await isFound(await host.run(file))) return conclude('missed');
  }
  return conclude('wrong');
}
