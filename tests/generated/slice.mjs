// A slice of the generated programs, as a test. run.mjs runs any number.
import assert from 'node:assert/strict';
import { scratchFolder } from '../support/gyre.mjs';
import { grammars } from './grammar.mjs';
import { openHost } from './hosts.mjs';
import { judge } from './judge.mjs';
import { generate, sourceOf } from './program.mjs';

/** Holds gyre to the real host `name` on the programs of the first `count` seeds. */
export async function checkSlice(t, name, count) {
  const host = await openHost[name]();
  t.after(() => host.close());
  const court = { host, folder: scratchFolder(t), budgets: [40] };
  let confirmed = 0;
  for (let seed = 0; seed < count; seed++) {
    const program = generate(grammars[name], seed);
    const { verdict, real, got } = await judge(program, court);
    assert.notEqual(verdict, 'wrong', `${sourceOf(program)}\n${JSON.stringify({ real, got })}`);
    if (verdict === 'usual' || verdict === 'found') confirmed++;
  }
  // A busy machine gives orders that so short a search does not reach, but not this many.
  assert.ok(confirmed >= count / 2, `only ${confirmed} of ${count} orders were found`);
}
