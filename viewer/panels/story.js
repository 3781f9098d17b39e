// The sentence for this step, and the chain of tasks that led to it.
/** @import { Scene, Task } from '../model/types' */
import { byId, html, show } from '../dom.js';
import { isAlarming } from '../model/steps.js';
import { explain } from '../text/explain.js';
import { say, saySentence } from '../text/language.js';
import { nameLabel } from '../text/names.js';
import { lineOf } from './cards.js';

const MAX_CAUSES = 6;

/**
 * A link to the step at which the task was asked for.
 * @param {Task} task
 */
function drawCause(task) {
  return html(
    'button',
    {
      'data-tone': task.queue,
      'data-focus': `cause-${task.id}`,
      'data-jump': (task.wait ?? task).at,
    },
    html('b', {}, nameLabel(task.label)),
    html('small', {}, lineOf(task.position)),
  );
}

/** @param {Task} last */
function drawCauses(last) {
  const chain = [last];
  let { cause } = last;
  for (; cause && chain.length < MAX_CAUSES; cause = cause.cause) {
    // The host's own tasks would crowd the chain, as would each step of one operation.
    const isRepeat = cause.role === 'relay' && cause.label === chain[0].label;
    if (cause.role !== 'host' && !isRepeat) chain.unshift(cause);
  }
  const heading = html('span', {}, say('causes'), cause && ' …');
  return [heading, ...chain.map(drawCause)];
}

/** Where the chain does not fit, its latest links matter most. */
export function scrollCauses() {
  byId('causes').scrollLeft = byId('causes').scrollWidth;
}

/** @param {Scene} scene of the thread that takes the step */
export function drawStory(scene) {
  const { stack, phase, wait } = scene.step;
  const task = scene.step.task ?? stack?.task;
  const tone = wait?.lastTask?.queue ?? task?.queue ?? phase;
  byId('story').dataset.tone = isAlarming(scene.step) ? 'alert' : tone;
  show('sentence', ...saySentence(...explain(scene)));
  show('causes', ...(task && task.role !== 'host' ? drawCauses(task) : []));
}
