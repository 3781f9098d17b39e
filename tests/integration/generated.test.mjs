// Generated programs on the real Chromium, and the tools that judge and shrink them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grammars } from '../generated/grammar.mjs';
import { judge } from '../generated/judge.mjs';
import { generate, sourceOf } from '../generated/program.mjs';
import { shrink } from '../generated/shrink.mjs';
import { checkSlice } from '../generated/slice.mjs';
import { scratchFolder } from '../support/gyre.mjs';

test('generated programs run in an order of the real browser', (t) => checkSlice(t, 'browser', 6));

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
