// A slice of the generated programs, on the real hosts. tests/generated/run.mjs runs any number.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grammars } from '../generated/grammar.mjs';
import { openHost } from '../generated/hosts.mjs';
import { judge } from '../generated/judge.mjs';
import { generate, sourceOf } from '../generated/program.mjs';
import { shrink } from '../generated/shrink.mjs';
import { scratchFolder } from '../support/gyre.mjs';

const SLICES = { node: 24, node10: 8, browser: 6 };

for (const [name, count] of Object.entries(SLICES)) {
  test(`generated programs run in an order of the real ${name}`, async (t) => {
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
  });
}

test('a host that prints something else is a mismatch', async (t) => {
  const host = { run: () => ({ stdout: 'something else\n', exit: 0 }) };
  const grammar = { ...grammars.node, openings: grammars.node.openings[0], racyTopics: [] };
  const program = generate({ ...grammar, topics: { ticks: grammar.topics.ticks } }, 0);
  const { verdict } = await judge(program, { host, folder: scratchFolder(t), budgets: [40] });
  assert.equal(verdict, 'wrong');
});

test('shrinking leaves only the step that matters', async () => {
  const ticksIn = (program) => sourceOf(program).split('process.nextTick(').length - 1;
  const programs = Array.from({ length: 40 }, (_, seed) => generate(grammars.node, seed));
  const smallest = await shrink(
    programs.find((program) => ticksIn(program) > 3),
    (program) => ticksIn(program) > 0,
  );
  assert.equal(ticksIn(smallest), 1);
});
