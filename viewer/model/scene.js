// The state of one thread at one step.
/** @import { Moment, Recording, Scene, Stack, Task, Thread } from './types' */
import { HOSTS } from './hosts.js';
import { latestBy, openAt } from './search.js';

/**
 * The tasks that are in a queue, the next to run first.
 * @param {Task[]} tasks
 * @param {number} at
 */
function queuedAt(tasks, at) {
  const queued = openAt(tasks, at);
  const ahead = queued.filter((task) => task.front).reverse();
  return ahead.concat(queued.filter((task) => !task.front));
}

/**
 * @param {Recording} recording
 * @param {Moment} step
 * @param {Thread} thread
 * @returns {Scene}
 */
export function sceneAt(recording, step, thread) {
  const { microtaskQueues, taskQueues } = HOSTS[recording.trace.host];
  const names = new Set([...microtaskQueues, ...taskQueues, ...thread.queues.keys()]);
  const { at } = step;
  return {
    recording,
    step,
    thread,
    moment: latestBy(thread.moments, at) ?? step,
    queues: new Map([...names].map((name) => [name, queuedAt(thread.queues.get(name) ?? [], at)])),
    waits: openAt(thread.waits, at),
    suspensions: openAt(thread.suspensions, at),
  };
}

/**
 * The top of a stack as a list, from the top down.
 * @param {Stack | undefined} top
 * @param {number} limit
 */
export function levelsOf(top, limit) {
  const levels = [];
  for (let level = top; level && levels.length < limit; level = level.below) levels.push(level);
  return levels;
}
