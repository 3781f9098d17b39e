// The playground: keeps the open program, and connects the controls to it.
/** @import { Opened } from './address.js' */
/** @import { Program } from './commands.js' */
/** @import { Tab } from './results.js' */
import { all, byId, show } from '../../viewer/dom.js';
import { bindActions, drawActions } from './actions.js';
import { EMPTY, addressOf, linkTo, openAddress } from './address.js';
import { run } from './api.js';
import { USUAL_SCHEDULE } from './commands.js';
import { Editor } from './editor.js';
import { embedded } from './embedded.js';
import { switchLanguage, switchTheme, text } from './preferences.js';
import { Results } from './results.js';
import { listDrafts, newDraftId, removeDraft, saveDraft } from './storage.js';
import { drawLabels, drawToolbar, field } from './toolbar.js';

/** @type {Opened} */
let opened;

const commands = {
  language() {
    switchLanguage();
    drawLabels();
    drawToolbar(opened);
    drawActions(opened.program.actions);
    results.draw();
  },
  theme() {
    switchTheme();
    results.draw();
  },
  create() {
    open({ program: EMPTY, step: 0 });
    edit({});
    editor.focus();
  },
  remove() {
    if (!opened.draft || !confirm(text.confirmRemove)) return;
    removeDraft(opened.draft);
    open(openAddress(''));
  },
  async share() {
    history.replaceState(null, '', linkTo(opened));
    try {
      await navigator.clipboard.writeText(location.href);
      show('status', text.copied);
    } catch {
      show('status', text.inAddress);
    }
  },
};

const editor = new Editor(byId('editor'), (code) => edit({ code }));
const results = new Results(editor, {
  commands: { language: commands.language, theme: commands.theme },
  onStep: (step) => (opened.step = step),
  onSchedule(schedule) {
    results.tab = 'steps';
    change({ ...opened, program: { ...opened.program, schedule }, step: 0 });
  },
});

/**
 * Whether another tab has edited the same draft meanwhile.
 * @param {Opened} next
 */
function wouldOverwrite({ draft, program }) {
  const saved = listDrafts().find(({ id }) => id === draft)?.program.code;
  return saved !== undefined && saved !== program.code && saved !== opened.program.code;
}

/** @param {Opened} next */
function change(next) {
  if (wouldOverwrite(next)) next.draft = newDraftId();
  opened = next;
  const isLost = opened.draft && !saveDraft(opened.draft, opened.program);
  if (isLost) opened.draft = undefined;
  show('status', isLost && text.notSaved);
  drawToolbar(opened);
  results.update(opened);
  const address = addressOf(opened);
  if (address !== location.hash) history.replaceState(null, '', address);
}

/** @param {Opened} next */
function open(next) {
  editor.load(next.program.code);
  drawActions(next.program.actions);
  results.tab = 'steps';
  change(next);
}

/**
 * An edit of a lesson or a link begins a new draft, so it replaces nothing.
 * @param {Partial<Program>} changes
 */
function edit(changes) {
  const program = { ...opened.program, ...changes, schedule: USUAL_SCHEDULE };
  change({ program, step: opened.step, draft: opened.draft ?? newDraftId() });
}

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener('click', command);
for (const tab of all('[role=tab]')) {
  tab.addEventListener('click', () => {
    results.tab = /** @type {Tab} */ (tab.id);
    results.update(opened);
  });
}
byId('host').addEventListener('change', () => {
  const program = { ...opened.program, host: field('host').value, schedule: USUAL_SCHEDULE };
  change({ ...opened, program, step: 0 });
});
bindActions((actions) => edit({ actions }));
byId('open').addEventListener('change', () => (location.hash = field('open').value));
addEventListener('hashchange', () => open(openAddress(location.hash)));

Object.assign(window, { gyre: { run } });
show('notices', embedded.notices);
drawLabels();
open(openAddress(location.hash));
