// The source, with the current line and the lines of its callers.
/** @import { Recording, Scene, SourceFile } from '../model/types' */
/** @import { Run } from './highlight.js' */
import { all, byId, html, reveal, show } from '../dom.js';
import { levelsOf } from '../model/scene.js';
import { isAlarming } from '../model/steps.js';
import { shorten } from '../text/format.js';
import { placeholder } from './cards.js';
import { highlight } from './highlight.js';
import { MAX_LEVELS } from './stack.js';

/** A long file is shown a page at a time, with half a page more on either side. */
const PAGE_LINES = 200;
const MAX_RUNS = 200;
const MAX_RUN_LENGTH = 1000;

/** @type {WeakMap<SourceFile, Run[][]>} */
const highlighted = new WeakMap();
const chooser = /** @type {HTMLSelectElement} */ (byId('file'));
/** @type {{ file?: SourceFile, page?: number }} */
let shown = {};

/**
 * @param {Run[]} runs
 * @param {number} number
 */
function drawLine(runs, number) {
  const spans = runs
    .slice(0, MAX_RUNS)
    .map(({ text, kind }) => html('span', { class: kind }, shorten(text, MAX_RUN_LENGTH)));
  const code = html('code', {}, ...spans, runs.length > MAX_RUNS && '…');
  // A line that wraps goes on under its own indentation.
  code.style.setProperty('--indent', String(Math.max(0, code.textContent.search(/\S/))));
  return html('div', { class: 'line', 'data-line': number }, code);
}

/**
 * @param {SourceFile} file
 * @param {number} line
 */
function turnTo(file, line) {
  const page = Math.floor(line / PAGE_LINES);
  if (shown.file === file && shown.page === page) return;
  shown = { file, page };
  const lines = highlighted.get(file) ?? highlight(file);
  highlighted.set(file, lines);
  const first = Math.max(1, (page - 0.5) * PAGE_LINES);
  const visible = lines.slice(first, (page + 1.5) * PAGE_LINES);
  chooser.value = chooser.title = file.name;
  show('source', ...visible.map((runs, index) => drawLine(runs, first + index)));
}

/** @param {Recording} recording */
export function listFiles({ files }) {
  shown = {};
  show('file', ...files.map(({ name, title }) => html('option', { value: name }, title)));
  chooser.disabled = files.length < 2;
}

/**
 * @param {Scene} scene
 * @param {SourceFile} [chosen] the file that the reader has opened
 */
export function drawSource({ recording, moment, thread }, chosen) {
  const { stack, task } = moment;
  // The task that emits an event too early has no line of its own.
  const early = moment.event.type === 'start' ? task?.lateListener : undefined;
  const position = early?.position ?? moment.position ?? stack?.frame?.position;
  const nearest =
    position ?? moment.lastPosition ?? thread.moments.find((each) => each.position)?.position;
  const file = chosen ?? nearest?.file ?? recording.files[0];
  if (!file) return show('source', placeholder('noSource'));
  const frames = levelsOf(stack, MAX_LEVELS).flatMap(({ frame }) => frame?.position ?? []);
  const callers = frames.filter((each) => each.file === file);
  turnTo(file, (nearest?.file === file ? nearest : callers[0])?.line ?? file.pieces[0]?.line ?? 1);

  /** @type {Map<number | undefined, string>} */
  const marks = new Map(callers.map(({ line }) => [line, 'caller']));
  // With no function running, the line is only where this task once came from.
  const isRunning = stack?.frame || moment.frame || moment.error || moment.event.type === 'access';
  if (position?.file === file) marks.set(position.line, isRunning ? 'current' : 'origin');

  const tone = (stack?.frame ? stack.task : task)?.queue ?? stack?.task.queue;
  byId('source').dataset.tone = isAlarming(moment) ? 'alert' : tone;
  for (const row of all('[data-mark]', byId('source'))) delete row.dataset.mark;
  for (const [line, mark] of marks) {
    byId('source').querySelector(`[data-line="${line}"]`)?.setAttribute('data-mark', mark);
  }
}

export function scrollSource() {
  const view = byId('source');
  const [row] = all('[data-mark=current], [data-mark=origin]', view).concat(
    all('[data-mark]', view),
  );
  reveal(view, row);
}
