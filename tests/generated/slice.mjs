// A slice of the generated programs, as a test. run.mjs runs any number.
import assert from 'node:assert/strict';
import { scratchFolder } from '../support/gyre.mjs';
import { grammars } from './grammar.mjs';
import { openHost } from './hosts.mjs';
import { judge } from './judge.mjs';
import { generate, sourceOf } from './program.mjs';

/** A host that stalls gives an order that so short a search does not reach, but not each time. */
const TRIES = 8;

async function confirm(program, court) {
  for (let tries = 1; ; tries++) {
    const { verdict, real, got } = await judge(program, court);
    if (verdict === 'usual' || verdict === 'found') return;
    const details = `${verdict}:\n${sourceOf(program)}\n${JSON.stringify({ real, got })}`;
    assert.ok(verdict !== 'wrong' && tries < TRIES, details);
  }
}

/** Holds gyre to the real host `name` on each program of the first `count` seeds. */
export async function checkSlice(t, name, count) {
  const host = await openHost[name]();
  t.after(() => host.close());
  const court = { host, folder: scratchFolder(t), budgets: [40, 400] };
  for (let seed = 0; seed < count; seed++) await confirm(generate(grammars[name], seed), court);
}
