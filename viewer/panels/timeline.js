// The whole run from left to right, by steps: heap use, and under it a band of tasks for each thread.
/** @import { Moment, Recording } from '../model/types' */
import { byId, show, svg } from '../dom.js';
import { latestBy } from '../model/search.js';
import { formatSize } from '../text/format.js';
import { say } from '../text/language.js';

/** A longer run is sampled. */
const MAX_COLUMNS = 1000;
const MAX_BANDS = 4;
/** From the top of the chart. */
const HEAP_TOP = 10;
const HEAP_BOTTOM = 56;
const BANDS_TOP = 62;
const BANDS_BOTTOM = 88;
const HEIGHT = 100;
/** Between two tasks, in columns. */
const GAP = 0.08;

/** @param {Recording} recording */
function heapRange({ threads: [main] }) {
  const sizes = main.moments.flatMap(({ event }) => event.heapUsed ?? []);
  const low = sizes.reduce((a, b) => Math.min(a, b), sizes[0] ?? 0);
  return { low, high: sizes.reduce((a, b) => Math.max(a, b), low) };
}

/**
 * @param {(Moment | undefined)[]} columns
 * @param {{ low: number, high: number }} range
 */
function drawHeapUse(columns, { low, high }) {
  const points = columns.map((moment, x) => {
    const share = ((moment?.heapUsed ?? low) - low) / (high - low || 1);
    return `${x} ${HEAP_BOTTOM - (0.2 + 0.8 * share) * (HEAP_BOTTOM - HEAP_TOP)}`;
  });
  const line = `M${points.join('L')}H${columns.length}`;
  return [
    svg('path', { class: 'heap-area', d: `${line}V${HEAP_BOTTOM}H0Z` }),
    svg('path', { class: 'heap-line', d: line }),
  ];
}

/**
 * A bar for each stretch of columns in which one task runs.
 * @param {(Moment | undefined)[]} columns
 * @param {number} y
 * @param {number} height
 */
function drawBand(columns, y, height) {
  const tasks = columns.map((moment) => moment?.stack?.task);
  const bars = [svg('rect', { class: 'band', y, height, width: tasks.length })];
  for (let x = 0, end = 1; x < tasks.length; x = end++) {
    const task = tasks[x];
    while (end < tasks.length && tasks[end] === task) end++;
    if (task)
      bars.push(svg('rect', { 'data-tone': task.queue, x, y, height, width: end - x - GAP }));
  }
  return bars;
}

/**
 * @param {Moment[]} steps
 * @param {number} width
 * @param {string} type of the events to mark
 * @param {number} top
 */
function drawMarks(steps, width, type, top) {
  /** @type {Set<string>} */
  const marks = new Set();
  for (const [index, { event }] of steps.entries()) {
    if (event.type !== type) continue;
    marks.add(`M${Math.round((index * width) / (steps.length - 1))} ${top}V${HEIGHT}`);
  }
  return svg('path', { class: `marks ${type}-marks`, d: [...marks].join('') });
}

/**
 * @param {Recording} recording
 * @param {Moment[]} steps
 */
export function drawTimeline(recording, steps) {
  const last = steps.length - 1;
  const width = Math.min(last, MAX_COLUMNS);
  const samples = Array.from({ length: width }, (_, x) => steps[Math.floor((x * last) / width)]);
  const bands = recording.threads
    .slice(0, MAX_BANDS)
    .map((thread) => samples.map(({ at }) => latestBy(thread.moments, at)));
  const pitch = (BANDS_BOTTOM - BANDS_TOP) / bands.length;
  const range = heapRange(recording);

  byId('chart').setAttribute('viewBox', `0 0 ${width} ${HEIGHT}`);
  show(
    'chart',
    ...drawHeapUse(bands[0], range),
    ...bands.flatMap((band, index) => drawBand(band, BANDS_TOP + index * pitch, pitch - 2)),
    drawMarks(steps, width, 'output', BANDS_BOTTOM + 2),
    drawMarks(steps, width, 'delay', 0),
  );
  const sizes = new Set([range.low, range.high].map(formatSize));
  show('heap-range', say('heapRange', { range: [...sizes].join(' – ') }));
}
