// The call stack, standing on the task that it belongs to.
/** @import { Moment, Scene, Stack } from '../model/types' */
import { html, show } from '../dom.js';
import { levelsOf } from '../model/scene.js';
import { say } from '../text/language.js';
import { levelKey, lineOf, more, placeholder, taskCard } from './cards.js';
import { drawBindings, variablesOf } from './values.js';

export const MAX_LEVELS = 24;

/**
 * The built-in function that is at work in this moment. The trace has no frame for it.
 * @param {Moment} moment
 */
function builtInCall({ event, call, task }) {
  if (event.type === 'call') return event.name;
  const isOwnDoing = event.type === 'push' || event.type === 'pop' || task?.label === 'await';
  return isOwnDoing ? undefined : call;
}

/**
 * The key of the card on top, out of which new tasks, waits and output come.
 * @param {Moment} moment
 */
export function topKey({ stack }) {
  return stack && levelKey(stack);
}

/**
 * @param {Scene} scene
 * @param {Stack} level
 */
function drawLevel(scene, level) {
  const { frame, task } = level;
  if (!frame) return taskCard(task, undefined);
  return html(
    'div',
    { class: 'card frame', 'data-tone': task.queue, 'data-key': levelKey(level) },
    html('b', {}, frame.name),
    html('small', {}, lineOf(frame.position)),
    drawBindings(scene, variablesOf(frame)),
  );
}

/** @param {Scene} scene */
export function drawStack(scene) {
  const { stack, at } = scene.moment;
  if (!stack) return show('stack', placeholder('noFrames'));
  const call = builtInCall(scene.moment);
  const attributes = { class: 'card built-in', 'data-key': `call-${at}` };
  return show(
    'stack',
    call && html('div', attributes, html('b', {}, call), html('small', {}, say('builtIn'))),
    ...levelsOf(stack, MAX_LEVELS).map((level) => drawLevel(scene, level)),
    more(stack.depth - MAX_LEVELS),
  );
}
