// A page's document at any step, and what of it the user cannot see yet.
/** @import { Moment, Recording, Thread } from './types' */
import { countBy, latestBy } from './search.js';

/** In milliseconds. */
const FRAME_TIME = 1000 / 60;
/** Two lists of lines that would need more comparisons are taken to have no line in common. */
const MAX_COMPARISONS = 250_000;

/**
 * @typedef {object} Row
 * @property {string} text
 * @property {'kept' | 'added' | 'removed'} state
 */

/**
 * gyre has a render step only for a page that asks for a frame. A browser also draws any other, at
 * the latest between two tasks once a frame's time has passed, and before the user acts.
 * @param {Thread} thread
 */
export function findPaints({ moments }) {
  /** @type {Moment[]} */
  const paints = [];
  let due = Infinity;
  let isInFrame = false;
  for (const [index, moment] of moments.entries()) {
    const { type, name, kind, time } = moment.event;
    if (type === 'document') due = Math.min(due, time + FRAME_TIME);
    if (type === 'wait' && kind === 'frame') isInFrame = true;
    if (type === 'phase' && name === 'render') isInFrame = false;
    if (due === Infinity) continue;
    const isDue = name === 'wait' && !isInFrame && moments[index + 1].event.time >= due;
    const isBetweenTasks = type === 'phase' && (name === 'render' || isDue);
    if (isBetweenTasks || type === 'ending' || (type === 'wait' && kind === 'user')) {
      moment.paints = true;
      paints.push(moment);
      due = Infinity;
    }
  }
  return paints;
}

/**
 * @param {Moment[]} changes
 * @param {number} count of those that have happened
 */
function linesAfter(changes, count) {
  /** @type {string[]} */
  const lines = [];
  for (let index = 0; index < count; index++) {
    const { kept = 0, removed = 0, text } = changes[index].event;
    lines.splice(kept, removed, ...text.split('\n').slice(0, -1));
  }
  return lines;
}

/**
 * @param {string[]} lines
 * @param {Row['state']} state
 * @returns {Row[]}
 */
function rowsOf(lines, state) {
  return lines.map((text) => ({ text, state }));
}

/**
 * By their longest common subsequence.
 * @param {string[]} old
 * @param {string[]} now
 */
function alignLines(old, now) {
  const isTooLong = old.length * now.length > MAX_COMPARISONS;
  if (isTooLong) return [...rowsOf(old, 'removed'), ...rowsOf(now, 'added')];
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      common[i][j] =
        old[i] === now[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  /** @type {Row[]} */
  const rows = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (old[i] === now[j]) {
      rows.push({ text: old[i++], state: 'kept' });
      j++;
    } else if (i < old.length && (j === now.length || common[i + 1][j] >= common[i][j + 1])) {
      rows.push({ text: old[i++], state: 'removed' });
    } else {
      rows.push({ text: now[j++], state: 'added' });
    }
  }
  return rows;
}

/**
 * @param {string[]} old
 * @param {string[]} now
 */
function compareLines(old, now) {
  const room = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < room && old[head] === now[head]) head++;
  while (head + tail < room && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    ...rowsOf(now.slice(0, head), 'kept'),
    ...alignLines(old.slice(head, old.length - tail), now.slice(head, now.length - tail)),
    ...rowsOf(now.slice(now.length - tail), 'kept'),
  ];
}

/**
 * The document's lines, against those that were last drawn. `isNew` marks this step's changes.
 * @param {Recording} recording
 * @param {Moment} step
 * @returns {(Row & { isNew: boolean })[]}
 */
export function documentAt({ changes, paints }, step) {
  const count = countBy(changes, step.at);
  const lines = linesAfter(changes, count);
  const drawn = linesAfter(changes, countBy(changes, latestBy(paints, step.at)?.at ?? -1));
  const before = step.event.type === 'document' ? linesAfter(changes, count - 1) : lines;
  const byStep = compareLines(before, lines);
  const present = byStep.filter(({ state }) => state !== 'removed');
  const gone = new Set(byStep.flatMap(({ state, text }) => (state === 'removed' ? text : [])));
  let index = 0;
  return compareLines(drawn, lines).map((row) => ({
    ...row,
    isNew: row.state === 'removed' ? gone.has(row.text) : present[index++].state === 'added',
  }));
}
