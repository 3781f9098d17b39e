// The state of one thread at one step.
/** @import { Moment, Recording, Scene, Stack, Task, Thread } from './types' */
import { HOSTS, isMicrotaskQueue } from './hosts.js';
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
 * The host's usual queues, and any other that has something in it.
 * @param {string[]} usual
 * @param {Thread} thread
 * @param {number} at
 */
function queuesAt(usual, thread, at) {
  /** @type {Map<string, Task[]>} */
  const queues = new Map(usual.map((name) => [name, []]));
  for (const [name, tasks] of thread.queues) {
    const queued = queuedAt(tasks, at);
    if (queued.length > 0) queues.set(name, queued);
  }
  return queues;
}

/**
 * @param {Recording} recording
 * @param {Moment} step
 * @param {Thread} thread
 * @returns {Scene}
 */
export function sceneAt(recording, step, thread) {
  const { at } = step;
  return {
    recording,
    step,
    thread,
    moment: latestBy(thread.moments, at) ?? step,
    queues: queuesAt(HOSTS[thread.host].queues, thread, at),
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

/**
 * The next of the program's microtasks, or of its tasks.
 * @param {Scene} scene
 * @param {'microtask' | 'task'} kind
 */
export function firstQueued({ queues }, kind) {
  const lanes = [...queues].filter(([name]) => isMicrotaskQueue(name) === (kind === 'microtask'));
  return lanes.flatMap(([, tasks]) => tasks.find(({ role }) => role !== 'host') ?? [])[0];
}

/**
 * @param {Scene} scene
 * @param {number} id
 */
export function objectAt({ thread, step }, id) {
  return latestBy(thread.objects.get(id) ?? [], step.at)?.object;
}
