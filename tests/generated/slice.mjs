// A slice of the generated programs, as a test. run.mjs runs any number.
import assert from 'node:assert/strict';
import { scratchFolder } from '../support/gyre.mjs';
import { grammars } from './grammar.mjs';
import { openHost } from './hosts.mjs';
import { judge } from './judge.mjs';
import { generate, sourceOf } from './program.mjs';

/** A host that stalls gives an order that so short a search does not reach, but not each time. */
const TRIES = 4;
/** The host's usual order of a few programs takes a longer search, too. */
const UNCONFIRMED_PART = 1 / 8;

async function isConfirmed(program, court) {
  for (let tries = 0; tries < TRIES; tries++) {
    const { verdict, real, got } = await judge(program, court);
    assert.notEqual(verdict, 'wrong', `${sourceOf(program)}\n${JSON.stringify({ real, got })}`);
    if (verdict === 'usual' || verdict === 'found') return true;
  }
  return false;
}

/** Holds gyre to the real host `name` on the programs of the first `count` seeds. */
export async function checkSlice(t, name, count) {
  const host = await openHost[name]();
  t.after(() => host.close());
  const court = { host, folder: scratchFolder(t), budgets: [40, 400] };
  const unconfirmed = [];
  for (let seed = 0; seed < count; seed++) {
    if (!(await isConfirmed(generate(grammars[name], seed), court))) unconfirmed.push(seed);
  }
  const most = Math.ceil(count * UNCONFIRMED_PART);
  assert.ok(unconfirmed.length <= most, `the orders of seeds ${unconfirmed} were not found`);
}
