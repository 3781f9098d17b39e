// Makes a program smaller for as long as it keeps a property.
import { blocksOf } from './program.mjs';

function* smallerBlocks(block) {
  const { steps } = block;
  const replacing = (n, others) => ({
    ...block,
    steps: [...steps.slice(0, n), ...others, ...steps.slice(n + 1)],
  });
  for (const n of steps.keys()) yield replacing(n, []);
  for (const [n, step] of steps.entries()) {
    const inside = blocksOf(step).flatMap((inner) => inner.steps);
    if (inside.length) yield replacing(n, inside);
    for (const smaller of smallerSteps(step)) yield replacing(n, [smaller]);
  }
}

/** Each has one step less: it is left out, or what it would have called runs in its place. */
function* smallerSteps(step) {
  for (const block of blocksOf(step)) {
    for (const smaller of smallerBlocks(block)) {
      yield { ...step, parts: step.parts.map((part) => (part === block ? smaller : part)) };
    }
  }
}

export async function shrink(program, hasProperty) {
  for (const root of smallerSteps(program.root)) {
    if (await hasProperty({ ...program, root })) return shrink({ ...program, root }, hasProperty);
  }
  return program;
}
