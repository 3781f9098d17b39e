// Holds gyre to a real host, one program at a time.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gyre } from '../support/gyre.mjs';
import { hasFixedOrder, sourceOf } from './program.mjs';

/** From the best to the worst. */
export const VERDICTS = {
  usual: 'the host gave the order of --virtual-time',
  found: 'the host gave another order, which explore finds',
  beyond: 'the search was cut short before it found that order',
  missed: 'a complete search lacks that order, but has the one of a later run',
  wrong: 'a complete search has none of the orders, or a fixed order is not the only one',
};

const HOST_RUNS = 5;

// A page has no exit code.
const same = (real, got) => real.stdout === got.stdout && (real.exit ?? got.exit) === got.exit;

/** `budgets` are the --runs of ever longer searches. */
export async function judge(program, { host, folder, budgets }) {
  const file = join(folder, program.name);
  const source = sourceOf(program);
  writeFileSync(file, source);
  const clicks = source.includes('@click button') ? ['--click', 'button'] : [];
  const call = (...args) =>
    gyre([...args, '--host', program.grammar.host, ...clicks, file], { cwd: folder });

  async function run(...flags) {
    const { stdout, code } = await call('run', ...flags);
    return { stdout, exit: code };
  }

  const searches = [];
  async function search(level) {
    const flags = ['--json', '--jobs', '1', '--time-limit', '100', '--runs', `${budgets[level]}`];
    return (searches[level] ??= JSON.parse((await call('explore', ...flags)).stdout));
  }

  async function isFound(real) {
    for (const level of budgets.keys()) {
      const { outcomes, complete } = await search(level);
      if (outcomes.some((got) => same(real, got))) return true;
      if (complete) break;
    }
    return false;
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
  if (!searches.at(-1).complete) return conclude('beyond');
  // On a busy machine a host can stall for longer than a search allows.
  for (let runs = 1; runs < HOST_RUNS; runs++) {
    if (await isFound(await host.run(file))) return conclude('missed');
  }
  return conclude('wrong');
}
