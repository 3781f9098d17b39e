// A race as two lanes: the steps that touch its subject, in the passing and in the failing order.
/** @import { Access, Moment, Recording, Scene } from '../model/types' */
import { all, byId, html, prose, show } from '../dom.js';
import { baseName, shorten } from '../text/format.js';
import { say, saySentence } from '../text/language.js';
import { nameSubject, nameVerb } from '../text/names.js';

/** The two calls that compete. Any other actor is only context. */
const ACTORS = ['A', 'B'];
/** They borrow the colours of two queues. */
const ACTOR_TONES = ['script', 'check'];
const MAX_VALUE_LENGTH = 24;

/** The folders of a place such as `/app/bank.js:6`. */
const FOLDERS = /(?<=^| )\S*\/(?=[^ /]+:\d)/g;

/**
 * @param {Access} access
 * @param {Moment | undefined} moment where the trace has it
 */
function drawAccess({ verb, value, file, line, actor, task, conflict }, moment) {
  return html(
    moment ? 'button' : 'div',
    {
      class: `card access${conflict ? ' conflict' : ''}`,
      'data-tone': ACTOR_TONES[actor - 1] ?? 'other',
      title: task.replaceAll('`', ''),
      'data-jump': moment?.at,
    },
    html('span', { class: 'actor' }, ACTORS[actor - 1] ?? '·'),
    html('b', {}, nameVerb(verb)),
    value !== undefined && html('code', {}, shorten(value, MAX_VALUE_LENGTH)),
    file && html('small', {}, html('span', {}, baseName(file)), `:${line}`),
  );
}

/**
 * Only the failing order is in the trace, so only its cards lead to steps.
 * @param {Recording} recording
 */
export function buildRace({ trace: { race }, accesses }) {
  byId('race').hidden = !race;
  if (!race) return;
  const lanes = /** @type {const} */ (['passing', 'failing']).map((order) => {
    const cards = race[order].steps.map((access) =>
      drawAccess(
        access,
        accesses.find((moment) => moment.access === access),
      ),
    );
    const track = html('div', { class: 'track' }, ...cards);
    return html('div', { class: `lane ${order}` }, html('h3', {}, say(order)), track);
  });
  const title = html('b', {}, ...saySentence('race', { subject: nameSubject(race.subject) }));
  show(
    'race',
    html(
      'summary',
      {},
      title,
      html('span', { lang: 'en' }, ...prose(race.summary.replace(FOLDERS, ''))),
    ),
    ...lanes,
  );
}

/** @param {Scene} scene */
export function drawRace({ step }) {
  for (const card of all('[data-jump]', byId('race'))) {
    const at = Number(card.dataset.jump);
    card.ariaCurrent = String(at === step.at);
    card.classList.toggle('ahead', at > step.at);
  }
}

/** Where the lanes do not fit, they begin at the current step, or else at their conflict. */
export function scrollRace() {
  for (const track of all('#race .track')) {
    const [card] = [...all('[aria-current=true]', track), ...all('.conflict', track)];
    if (card) track.scrollLeft = card.offsetLeft - track.offsetLeft - card.offsetHeight;
  }
}
