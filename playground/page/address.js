// What the fragment of the address opens: `draft=ID`, `lesson=NN`, or a link's `code=…`.
/** @import { Program } from './commands.js' */
import { HOSTS } from '../../viewer/model/hosts.js';
import { ACTION_KINDS, USUAL_SCHEDULE } from './commands.js';
import { embedded } from './embedded.js';
import { listDrafts } from './storage.js';

/**
 * A program, and where it is from. With neither a draft's id nor a lesson's, it is from a link.
 * @typedef {{ program: Program, step: number, draft?: string, lesson?: string }} Opened
 */

/** @type {Program} */
export const EMPTY = { code: '', host: 'node', actions: [], schedule: USUAL_SCHEDULE };

/**
 * An address that names nothing opens the latest draft, or else the first lesson.
 * @param {string} fragment
 * @returns {Opened}
 */
export function openAddress(fragment) {
  const pairs = [...new URLSearchParams(fragment.replace(/^#/, ''))];
  const fields = Object.fromEntries(pairs);
  const step = /^\d{1,15}$/.test(fields.step) ? Number(fields.step) : 0;
  if ('code' in fields) {
    const { code, schedule = USUAL_SCHEDULE } = fields;
    const actions = pairs
      .filter(([name]) => ACTION_KINDS.includes(name))
      .map(([kind, value]) => ({ kind, value }));
    const host = Object.hasOwn(HOSTS, fields.host) ? fields.host : EMPTY.host;
    return { program: { code, host, actions, schedule }, step };
  }
  const lesson = embedded.examples.find(({ id }) => id === fields.lesson);
  const drafts = listDrafts();
  const draft = drafts.find(({ id }) => id === fields.draft) ?? drafts.at(0);
  if (draft && !lesson) return { program: { ...EMPTY, ...draft.program }, step, draft: draft.id };
  const { id, ...example } = lesson ?? embedded.examples[0];
  return { program: { ...EMPTY, ...example }, step: 0, lesson: id };
}

/** @param {Opened} opened */
export function linkTo({ program: { code, host, actions, schedule }, step }) {
  const fields = new URLSearchParams({ host, step: String(step) });
  for (const { kind, value } of actions) fields.append(kind, value);
  if (schedule !== USUAL_SCHEDULE) fields.set('schedule', schedule);
  fields.set('code', code);
  return `#${fields}`;
}

/** @param {Opened} opened */
export function addressOf(opened) {
  if (opened.draft) return `#draft=${opened.draft}`;
  return opened.lesson ? `#lesson=${opened.lesson}` : linkTo(opened);
}
