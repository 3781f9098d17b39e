// Each of the host's queues, as a lane whose front faces the stack.
/** @import { Scene, Task } from '../model/types' */
import { html, show } from '../dom.js';
import { isKey, say } from '../text/language.js';
import { firstOf, taskCard, waitKey } from './cards.js';
import { topKey } from './stack.js';

const MAX_TASKS = 10;

/**
 * @param {Scene} scene
 * @param {Task} task
 */
function originOf({ moment }, { wait, at }) {
  return wait && wait.at < at - 1 ? waitKey(wait) : topKey(moment);
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Task[]} tasks
 */
function drawLane(scene, name, tasks) {
  const isRunning = scene.moment.stack?.task.queue === name;
  const hint = `hint.${name}`;
  const cards = firstOf(tasks, MAX_TASKS, (task) => taskCard(task, originOf(scene, task)));
  return html(
    'div',
    { class: 'lane', 'data-queue': name, 'data-tone': name, 'aria-current': isRunning },
    html('h3', {}, name, tasks.length > 0 && html('span', {}, String(tasks.length))),
    html('div', { class: 'track', 'data-hint': isKey(hint) && say(hint) }, ...cards),
  );
}

/** @param {Scene} scene */
export function drawQueues(scene) {
  show('queues', ...[...scene.queues].map(([name, tasks]) => drawLane(scene, name, tasks)));
}
