// The list of what a page's user does, below the editor.
/** @import { Action } from './commands.js' */
import { all, byId, html, show } from '../../viewer/dom.js';
import { button } from './button.js';
import { ACTION_KINDS } from './commands.js';
import { text } from './preferences.js';

/** @param {Action} action */
function drawAction({ kind, value }) {
  const options = ACTION_KINDS.map((each) =>
    html('option', { value: each, selected: each === kind }, text.actions[each][0]),
  );
  const hint = text.actions[kind][1];
  const row = html(
    'div',
    { class: 'row' },
    html('select', { 'aria-label': text.labels.user }, ...options),
    html('input', { value, placeholder: hint, 'aria-label': hint, autocapitalize: 'off' }),
    button('×', () => removeRow(row), { 'aria-label': text.labels.remove }),
  );
  return row;
}

/** @param {HTMLElement} row */
function removeRow(row) {
  row.remove();
  byId('actions').dispatchEvent(new Event('input'));
  byId('addAction').focus();
}

/** @param {Action[]} actions */
export function drawActions(actions) {
  show('actions', ...actions.map(drawAction));
}

/** @param {Element} row */
function fieldsOf(row) {
  return /** @type {HTMLInputElement[]} */ (all('select, input', row));
}

/** @param {(actions: Action[]) => void} onEdit */
export function bindActions(onEdit) {
  const list = byId('actions');
  list.addEventListener('input', () => {
    const rows = [...list.children].map(fieldsOf);
    for (const [kind, value] of rows) {
      value.placeholder = value.ariaLabel = text.actions[kind.value][1];
    }
    onEdit(rows.map(([kind, value]) => ({ kind: kind.value, value: value.value })));
  });
  byId('addAction').addEventListener('click', () => {
    const row = list.appendChild(drawAction({ kind: 'click', value: '' }));
    fieldsOf(row)[1].focus();
  });
}
