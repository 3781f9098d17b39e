// What the runtime waits for: timers, I/O and listeners.
/** @import { Scene, Wait } from '../model/types' */
import { html, show } from '../dom.js';
import { latestBy } from '../model/search.js';
import { formatTime } from '../text/format.js';
import { say } from '../text/language.js';
import { nameLabel } from '../text/names.js';
import { badge, detailOf, firstOf, lineOf, placeholder, waitKey } from './cards.js';
import { topKey } from './stack.js';

const MAX_WAITS = 20;

/**
 * How long a timer has left, in words and as a bar.
 * @param {Wait} wait
 * @param {number} now
 */
function drawCountdown({ event: { due, delay = 0 } }, now) {
  if (due === undefined) return undefined;
  const left = due - now;
  return html(
    'span',
    { class: 'countdown' },
    html('progress', { value: left > 0 && delay ? 1 - left / delay : 1, 'aria-hidden': true }),
    left > 0 ? say('dueIn', { time: formatTime(left) }) : say('due'),
  );
}

/**
 * @param {Scene} scene
 * @param {Wait} wait
 */
function drawWait({ step, moment }, wait) {
  const { label, kind, detail } = wait.event;
  const isUnreferenced =
    !['listener', 'user'].includes(kind) && latestBy(wait.references, step.at)?.unref;
  return html(
    'button',
    {
      class: 'card wait',
      'data-tone': wait.lastTask?.queue ?? 'other',
      'data-key': waitKey(wait),
      'data-from': topKey(moment),
      'data-jump': wait.at,
    },
    html('b', {}, nameLabel(label) ?? kind),
    isUnreferenced && badge('unref'),
    wait.delayedAt !== undefined && badge('delayed'),
    wait.position && html('small', {}, lineOf(wait.position)),
    detail && html('span', { class: 'detail', title: detail }, detailOf(wait)),
    drawCountdown(wait, step.event.time),
  );
}

/** @param {Scene} scene */
export function drawRuntime(scene) {
  const waits = scene.waits.filter(({ role }) => role !== 'host');
  const count = scene.waits.length - waits.length;
  show(
    'runtime',
    ...firstOf(waits, MAX_WAITS, (wait) => drawWait(scene, wait)),
    count > 0 && html('p', { class: 'more' }, say('hostWaits', { count })),
    scene.waits.length === 0 && placeholder('noWaits'),
  );
}
