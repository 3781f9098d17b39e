// A page's document, as an outline. Its markup is only ever text here.
/** @import { Scene } from '../model/types' */
import { all, byId, html, reveal, show } from '../dom.js';
import { documentAt } from '../model/document.js';
import { say } from '../text/language.js';
import { more, placeholder } from './cards.js';

/** Of a longer document, those around what has changed are shown. */
const MAX_ROWS = 120;

/** @param {ReturnType<typeof documentAt>[number]} row */
function drawRow({ text, state, isNew }) {
  const code = text.trimStart();
  const style = `--depth: ${text.length - code.length}`;
  const attributes = { class: `node ${state}`, style, 'aria-current': isNew };
  return html('div', attributes, html('code', { class: code[0] === '"' && 'string' }, code));
}

/** @param {Scene} scene */
export function drawDocument({ recording, step }) {
  if (recording.changes.length === 0) return;
  const rows = documentAt(recording, step);
  const unrendered = rows.findIndex(({ state }) => state !== 'kept');
  const changed = rows.findIndex(({ isNew }) => isNew);
  const middle = changed < 0 ? unrendered : changed;
  const first = Math.max(0, Math.min(middle - MAX_ROWS / 4, rows.length - MAX_ROWS));
  byId('rendering').classList.toggle('unrendered', unrendered >= 0);
  show('rendering', rows.length > 0 && say(unrendered < 0 ? 'rendered' : 'unrendered'));
  show(
    'document',
    more(first),
    ...rows.slice(first, first + MAX_ROWS).map(drawRow),
    more(rows.length - first - MAX_ROWS),
    rows.length === 0 && placeholder('noDocument'),
  );
}

export function scrollDocument() {
  const view = byId('document');
  reveal(view, all('[aria-current]', view)[0] ?? all('.added, .removed', view).at(-1));
}
