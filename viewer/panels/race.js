// A race as two lanes: the steps that touch its subject, in the passing and in the failing order.
/** @import { Access, Moment, Recording, Scene } from '../model/types' */
import { all, byId, html, show } from '../dom.js';
import { baseName, shorten } from '../text/format.js';
import { isKey, say, saySentence } from '../text/language.js';

/** Neighbouring actors get hues that are far apart, and none that is red. */
const HUES = [255, 150, 68, 300];

/**
 * @param {Access} access
 * @param {Moment | undefined} moment where the trace has it
 */
function drawAccess({ verb, value, file, line, actor, task, conflict }, moment) {
  const key = `verb.${verb}`;
  return html(
    moment ? 'button' : 'div',
    {
      class: `card access${conflict ? ' conflict' : ''}`,
      style: `--hue: ${HUES[(actor - 1) % HUES.length]}`,
      title: task,
      'data-jump': moment?.at,
    },
    html('span', { class: 'actor' }, String.fromCharCode(64 + actor)),
    html('b', {}, isKey(key) ? say(key) : verb),
    value !== undefined && html('code', {}, shorten(value, 24)),
    file && html('small', {}, `${baseName(file)}:${line}`),
  );
}

/**
 * Only the failing order is in the trace, so only its cards lead to steps.
 * @param {Recording} recording
 */
export function buildRace({ trace: { race }, moments }) {
  byId('race').hidden = !race;
  if (!race) return;
  const marked = moments.filter(({ accesses }) => accesses);
  const lanes = /** @type {const} */ (['passing', 'failing']).map((order) => {
    const cards = race[order].steps.map((access) =>
      drawAccess(
        access,
        marked.find(({ accesses }) => accesses?.includes(access)),
      ),
    );
    const track = html('div', { class: 'track' }, ...cards);
    return html('div', { class: `lane ${order}` }, html('h3', {}, say(order)), track);
  });
  const title = html('b', {}, ...saySentence('race', { subject: race.subject }));
  show('race', html('summary', {}, title, html('span', { lang: 'en' }, race.summary)), ...lanes);
}

/** @param {Scene} scene */
export function drawRace({ step }) {
  for (const card of all('[data-jump]', byId('race'))) {
    const at = Number(card.dataset.jump);
    card.ariaCurrent = String(at === step.at);
    card.classList.toggle('ahead', at > step.at);
  }
}
