// The source, with the current line and the lines of its callers.
/** @import { Scene, SourceFile } from '../model/types' */
/** @import { Run } from './highlight.js' */
import { all, byId, html, show } from '../dom.js';
import { levelsOf } from '../model/scene.js';
import { baseName, shorten } from '../text/format.js';
import { placeholder } from './cards.js';
import { highlight } from './highlight.js';
import { MAX_LEVELS } from './stack.js';

/** A long file is shown a page at a time, with half a page more on either side. */
const PAGE_LINES = 200;
const MAX_RUNS = 200;
const MAX_RUN_LENGTH = 1000;
const ALERTS = new Set(['delay', 'throw']);

/** @type {Map<SourceFile, Run[][]>} */
const highlighted = new Map();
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
  show('file', baseName(file.name));
  byId('file').title = file.name;
  show('source', ...visible.map((runs, index) => drawLine(runs, first + index)));
}

/** @param {Scene} scene */
export function drawSource({ recording, moment }) {
  const { stack, task } = moment;
  const position = moment.position ?? stack?.frame?.position;
  const file = position?.file ?? shown.file ?? recording.files[0];
  if (!file) return show('source', placeholder('noSource'));
  if (position || !shown.file) turnTo(file, position?.line ?? file.pieces[0]?.line ?? 1);

  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const { frame } of levelsOf(stack, MAX_LEVELS)) {
    if (frame?.position?.file === file) marks.set(frame.position.line, 'caller');
  }
  // With no function running, the line is only where this task once came from.
  if (position) marks.set(position.line, stack?.frame || moment.frame ? 'current' : 'origin');

  const tone = (stack?.frame ? stack.task : task)?.queue ?? stack?.task.queue;
  byId('source').dataset.tone = ALERTS.has(moment.event.type) ? 'alert' : tone;
  for (const row of all('[data-mark]', byId('source'))) delete row.dataset.mark;
  for (const [line, mark] of marks) {
    byId('source').querySelector(`[data-line="${line}"]`)?.setAttribute('data-mark', mark);
  }
}

/** Brings the marked line into view, without moving the page as scrollIntoView() would. */
export function scrollSource() {
  const view = byId('source');
  const [row] = all('[data-mark=current], [data-mark=origin]', view);
  if (!row) return;
  const top = row.offsetTop - view.scrollTop;
  const margin = view.clientHeight / 10;
  if (top < margin || top + row.offsetHeight > view.clientHeight - margin) {
    view.scrollTop = row.offsetTop - view.clientHeight / 3;
  }
}
