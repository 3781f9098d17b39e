// Draws the controls around the editor.
/** @import { Opened } from './address.js' */
import { all, byId, html, show } from '../../viewer/dom.js';
import { addressOf } from './address.js';
import { hostOf, isPage } from './commands.js';
import { embedded } from './embedded.js';
import { text } from './preferences.js';
import { listDrafts } from './storage.js';

const TITLE_LENGTH = 40;

/** @typedef {keyof typeof text.labels} Label */

export function drawLabels() {
  const { labels } = text;
  document.documentElement.lang = text.languageTag;
  document.title = `gyre ${labels.title}`;
  for (const element of all('[data-text]')) {
    element.textContent = labels[/** @type {Label} */ (element.dataset.text)];
  }
  for (const element of all('[data-label]')) {
    element.title = element.ariaLabel = labels[/** @type {Label} */ (element.dataset.label)];
  }
  show('language', text.otherLanguage);
}

/** @param {string} id of an input or a select */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Opened} opened */
export function drawToolbar(opened) {
  const { program, draft, lesson } = opened;
  const drafts = listDrafts().map(({ id, program: { code } }) => {
    const title = code.trim().slice(0, TITLE_LENGTH).split('\n')[0];
    return html('option', { value: `#draft=${id}` }, title || text.untitled);
  });
  const lessons = embedded.examples.map(({ id }) =>
    html('option', { value: `#lesson=${id}` }, `${Number(id)}. ${text.lessons[id][0]}`),
  );
  const isLink = !draft && !lesson;
  show(
    'open',
    isLink && html('option', { value: '' }, text.linked),
    drafts.length > 0 && html('optgroup', { label: text.drafts }, ...drafts),
    html('optgroup', { label: text.course }, ...lessons),
  );
  field('open').value = isLink ? '' : addressOf(opened);
  field('host').value = hostOf(program);
  field('host').disabled = isPage(program.code);
  byId('user').hidden = !isPage(program.code);
  byId('remove').hidden = !draft;
}
