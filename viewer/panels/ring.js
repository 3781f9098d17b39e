// The loop as a ring of phases, around a smaller ring for the microtasks that run in between.
/** @import { Scene } from '../model/types' */
import { all, byId, show, svg } from '../dom.js';
import { HOSTS, isMicrotaskQueue } from '../model/hosts.js';
import { formatTime } from '../text/format.js';
import { say } from '../text/language.js';
import { nameLabel } from '../text/names.js';

const OUTER = 98;
const INNER = 68;
const MIDDLE = (OUTER + INNER) / 2;
const CORE = 56;
/** In degrees: the gap between two phases, and the length of a phase's arrowhead. */
const GAP = 2.5;
const TIP = 6;

/** Its angle keeps growing as the run goes on, so that it passes the phases that have no step. */
const marker = { angle: 0, at: 0 };

/**
 * @param {number} radius
 * @param {number} degrees clockwise from the top
 */
function point(radius, degrees) {
  const radians = (degrees * Math.PI) / 180;
  return `${radius * Math.sin(radians)} ${-radius * Math.cos(radians)}`;
}

/**
 * @param {number} radius
 * @param {number} from
 * @param {number} to
 */
function arc(radius, from, to) {
  return `${point(radius, from)} A${radius} ${radius} 0 0 ${Number(to > from)} ${point(radius, to)}`;
}

/**
 * @param {string} name
 * @param {number} centre
 * @param {number} width
 */
function drawPhase(name, centre, width) {
  const from = centre - (width - GAP + TIP) / 2;
  const to = from + width - GAP;
  const outline = `M${arc(OUTER, from, to)} L${point(MIDDLE, to + TIP)}
    L${arc(INNER, to, from)} L${point(MIDDLE, from + TIP)} Z`;
  // Names in the lower half run the other way, to stay upright.
  const reach = centre > 90 && centre < 270 ? -width / 2 : width / 2;
  const baseline = `M${arc(MIDDLE, centre - reach + 1, centre + reach + 1)}`;
  return svg(
    'g',
    { class: 'phase', 'data-phase': name, 'data-tone': name },
    svg('path', { d: outline, class: 'arrow' }),
    svg('path', { d: baseline, id: `baseline-${name}`, fill: 'none' }),
    svg('text', {}, svg('textPath', { href: `#baseline-${name}`, startOffset: '50%' }, name)),
  );
}

/** @param {string} host */
function buildRing(host) {
  byId('ring').dataset.host = host;
  const { phases } = HOSTS[host];
  const width = 360 / phases.length;
  show(
    'ring',
    svg('circle', { class: 'orbit', r: OUTER + 8 }),
    ...phases.map((name, index) => drawPhase(name, index * width, width)),
    svg('circle', { id: 'core', r: CORE, pathLength: 96 }),
    svg('text', { id: 'clock', y: -22 }),
    svg('text', { id: 'phase', y: 0 }),
    svg('text', { id: 'activity', y: 23 }),
    svg('circle', { id: 'marker', cy: -OUTER - 8, r: 4.5 }),
  );
}

/**
 * @param {number} angle
 * @param {number} at
 */
function moveMarker(angle, at) {
  const ahead = (((angle - marker.angle) % 360) + 360) % 360;
  marker.angle += at < marker.at && ahead > 0 ? ahead - 360 : ahead;
  marker.at = at;
  byId('marker').style.rotate = `${marker.angle}deg`;
}

/** @param {Scene} scene */
export function drawRing({ thread: { host }, step, moment }) {
  if (byId('ring').dataset.host !== host) buildRing(host);
  const { phases } = HOSTS[host];
  const isOver = step.event.type === 'ending';
  const phase = isOver ? say('finished') : (moment.phase ?? say('notStarted'));
  const index = phases.indexOf(phase);
  if (index >= 0) moveMarker((index * 360) / phases.length, step.at);
  for (const element of all('.phase', byId('ring'))) {
    element.ariaCurrent = String(element.dataset.phase === phase);
  }

  const queue = moment.stack?.task.queue;
  const isDraining = isMicrotaskQueue(queue);
  const ring = byId('ring');
  ring.ariaLabel = `${say('loop')}: ${phase}`;
  ring.dataset.tone = phase;
  ring.classList.toggle('outside', index < 0);
  ring.classList.toggle('draining', isDraining);
  for (const id of ['core', 'activity']) byId(id).dataset.tone = isDraining ? queue : 'other';
  show('clock', formatTime(step.event.time));
  show('phase', nameLabel(phase));
  const microtasks = queue === 'nextTick' ? queue : say('microtasks');
  show('activity', isDraining ? microtasks : moment.sleep !== undefined && say('asleep'));
}
