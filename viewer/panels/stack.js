// The call stack, and under it the task that is running.
/** @import { Frame, Moment, Scene, Stack } from '../model/types' */
import { html, show } from '../dom.js';
import { levelsOf } from '../model/scene.js';
import { say } from '../text/language.js';
import { levelKey, lineOf, more, placeholder, taskCard } from './cards.js';
import { drawBindings, variablesOf } from './values.js';

export const MAX_LEVELS = 24;
const MAX_TASKS = 3;

/**
 * The built-in function that is at work in this moment. The trace has no frame for it.
 * @param {Moment} moment
 */
function builtInCall({ event, call }) {
  if (event.type === 'call') return event.name;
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
 * @param {string | undefined} name
 * @param {string} key
 */
function drawBuiltIn(name, key) {
  const attributes = { class: 'card built-in', 'data-key': key };
  return name && html('div', attributes, html('b', {}, name), html('small', {}, say('builtIn')));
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
    html('b', {}, frame.name),
    html('small', {}, lineOf(frame.position)),
    drawBindings(scene, variablesOf(frame)),
  );
  return [card, drawBuiltIn(frame.through, `through-${level.below?.frame?.id}`)];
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
    cards.length > 0
      ? drawBuiltIn(builtInCall(moment), `call-${moment.at}`)
      : placeholder('noFrames'),
    ...cards,
    more(levels.at(-1)?.below?.depth ?? 0),
  );
  drawRunning(moment);
}
