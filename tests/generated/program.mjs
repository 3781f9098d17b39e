// A program is a tree of steps, grown from the forms of a grammar and written out as source text.
//
//   step:    { topic, parts }, where a part is text or a block
//   block:   { label, steps }, which logs its label and then takes its steps
//   program: { host, name, root }, where `root` is one step

/** In a form, the place of a block. */
export const BLOCK = Symbol('block');
/** In a form, a text that no other place in the program has. */
export const LABEL = Symbol('label');

/** A template of source text. An array in it is a choice of one of its members. */
export const form = (texts, ...holes) => ({ texts, holes });

const MAX_DEPTH = 4;
const STEP_COUNTS = [6, 10, 16, 24];
/** Each of these multiplies the orders that a search has to go through. */
const MAX_RACY_STEPS = 4;

/** Whole numbers below a bound, the same for a seed on every machine (a 64-bit LCG's top bits). */
function seededRandom(seed) {
  let state = BigInt(seed) * 0x9e3779b97f4a7c15n;
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % bound;
  };
}

/** Each program has only a few topics, so that their forms meet often. */
export function generate(grammar, seed) {
  const below = seededRandom(seed);
  const pick = (choices) => choices[below(choices.length)];
  const names = Object.keys(grammar.topics);
  const isSteady = (topic) => !grammar.racyTopics.includes(topic);
  const topics = [pick(names.filter(isSteady))];
  for (let more = 1 + below(5); more > 0; more--) topics.push(pick(names));
  const blocks = [];
  let labels = 0;
  let racySteps = 0;

  function fill(hole, depth) {
    if (Array.isArray(hole)) return fill(pick(hole), depth);
    if (hole === LABEL) return [`'${labels++}'`];
    if (hole.holes) {
      return hole.texts.flatMap((text, n) =>
        n < hole.holes.length ? [text, ...fill(hole.holes[n], depth)] : [text],
      );
    }
    if (hole !== BLOCK) return [String(hole)];
    const block = { label: labels++, steps: [] };
    if (depth < MAX_DEPTH) blocks.push({ block, depth });
    return [block];
  }

  const root = { topic: 'opening', parts: fill(grammar.openings, 0) };
  for (let left = pick(STEP_COUNTS); left > 0; left--) {
    // Early blocks get most of the steps: an order shows only where several things are pending.
    const { block, depth } = blocks[below(1 + below(blocks.length))];
    const topic = pick(racySteps < MAX_RACY_STEPS ? topics : topics.filter(isSteady));
    if (!isSteady(topic)) racySteps++;
    const step = { topic, parts: fill(grammar.topics[topic], depth + 1) };
    block.steps.splice(below(block.steps.length + 1), 0, step);
  }
  return { grammar, name: `${grammar.host}-${seed}${pick(grammar.extensions)}`, root };
}

export const blocksOf = (step) => step.parts.filter((part) => typeof part !== 'string');

/** Whether the host can give it only one order. */
export function hasFixedOrder({ grammar, root }) {
  const isFixed = (step) =>
    !grammar.racyTopics.includes(step.topic) &&
    blocksOf(step).every((block) => block.steps.every(isFixed));
  // What a handled error leaves waiting races with Node's own start-up callbacks.
  const text = writeStep(root);
  const throwsOnNode = grammar.host === 'node' && text.includes('throw ');
  // Whether a first timer runs before a turn or after one decides what unreferenced work is reached.
  const mayEndEarly = /^setTimeout/m.test(text) && text.includes('.unref()');
  return isFixed(root) && !throwsOnNode && !mayEndEarly;
}

function writeBlock({ label, steps }) {
  const lines = [`log('${label}');`, ...steps.map(writeStep)];
  if (lines.length < 2) return `{ ${lines.join('')} }`;
  return `{\n${lines.join('\n').replace(/^/gm, '  ')}\n}`;
}

function writeStep({ parts }) {
  return parts.map((part) => (typeof part === 'string' ? part : writeBlock(part))).join('');
}

/** With those of the grammar's definitions that it mentions, and the directives of a case. */
export function sourceOf(program) {
  const { grammar, name, root } = program;
  let text = writeStep(root);
  for (const [word, definition] of Object.entries(grammar.definitions).reverse()) {
    if (new RegExp(`\\b${word}\\b`).test(text)) text = `${definition}\n${text}`;
  }
  if (name.endsWith('.mjs') && grammar.host !== 'browser') {
    text = text.replace(/^const (.+) = require\((.+)\);$/gm, 'import $1 from $2;');
  }
  const directives = [
    `@hosts ${grammar.host}`,
    `@order ${hasFixedOrder(program) ? 'fixed' : 'racy'}`,
    ...(/\bbutton\b/.test(text) ? ['@click button'] : []),
  ];
  return `${directives.map((line) => `// ${line}\n`).join('')}${text}\n`;
}
