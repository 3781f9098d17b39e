// The call stack, and under it the task that is running.
/** @import { Call, Frame, Moment, Scene, Stack } from '../model/types' */
import { html, show } from '../dom.js';
import { levelsOf } from '../model/scene.js';
import { say } from '../text/language.js';
import { nameFrame } from '../text/names.js';
import { levelKey, lineOf, more, placeholder, taskCard } from './cards.js';
import { drawBindings, variablesOf } from './values.js';

export const MAX_LEVELS = 24;
const MAX_TASKS = 3;

/**
 * The call that is at work in this moment.
 * @param {Moment} moment
 */
function callAt({ event, call, frame }) {
  if (event.type === 'call') return frame?.calling;
  // The last call on a line may only have found the element that is then assigned to.
  if (event.type === 'document' && call?.callee !== 'package') return undefined;
  return ['push', 'pop', 'throw'].includes(event.type) ? undefined : call;
}

/**
 * The key of the card on top, out of which new tasks, waits and output come.
 * @param {Moment} moment
 */
export function topKey({ stack }) {
  return stack && levelKey(stack);
}

/**
 * The trace has no frame for a function that is built in, or a package's.
 * @param {Call | undefined} call
 * @param {string} key
 */
function drawUntraced(call, key) {
  if (!call?.callee) return undefined;
  const owner = say(call.callee === 'package' ? 'package' : 'builtIn');
  const attributes = { class: 'card untraced', 'data-key': key };
  return html('div', attributes, html('b', {}, call.name), html('small', {}, owner));
}

/**
 * @param {Scene} scene
 * @param {Stack} level
 * @param {Frame} frame
 */
function drawFrame(scene, level, frame) {
  const card = html(
    'div',
    { class: 'card frame', 'data-tone': level.task.queue, 'data-key': levelKey(level) },
    html('b', {}, nameFrame(frame.name)),
    html('small', {}, lineOf(frame.position)),
    drawBindings(scene, variablesOf(frame)),
  );
  return [card, drawUntraced(frame.through, `through-${level.below?.frame?.id}`)];
}

/** @param {Moment} moment */
function drawRunning({ stack }) {
  const cards = [];
  for (let task = stack?.task; task && cards.length < MAX_TASKS; task = task.outer) {
    cards.push(taskCard(task, undefined));
  }
  show('running', ...cards);
}

/** @param {Scene} scene */
export function drawStack(scene) {
  const { moment } = scene;
  const levels = levelsOf(moment.stack, MAX_LEVELS);
  const cards = levels.flatMap((level) =>
    level.frame ? drawFrame(scene, level, level.frame) : [],
  );
  show(
    'stack',
    cards.length > 0 ? drawUntraced(callAt(moment), `call-${moment.at}`) : placeholder('noFrames'),
    ...cards,
    more(levels.at(-1)?.below?.depth ?? 0),
  );
  drawRunning(moment);
}
