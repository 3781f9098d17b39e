// What each host's loop is made of.
/** @import { Frame, Task } from './types' */

/**
 * @typedef {object} Host
 * @property {string} title
 * @property {string[]} phases around the ring
 * @property {string[]} queues those of microtasks first
 */

const NODE = {
  title: 'Node.js',
  phases: ['timers', 'pending', 'idle', 'poll', 'check', 'close'],
  queues: ['nextTick', 'microtask', 'timers', 'pending', 'poll', 'check', 'close'],
};

/** @type {Record<string, Host>} */
export const HOSTS = {
  node: NODE,
  node10: { ...NODE, title: 'Node.js 10' },
  browser: {
    title: 'Chromium',
    phases: ['task', 'animation', 'render', 'idle', 'wait'],
    queues: ['microtask', 'user-blocking', 'task', 'background', 'animation', 'idle'],
  },
};

/** The labels of the tasks in which a page is parsed. */
export const PARSING = new Set(['script', 'parse HTML']);

/** @param {string | undefined} queue */
export function isMicrotaskQueue(queue) {
  return queue === 'microtask' || queue === 'nextTick';
}

/** @param {Frame | undefined} frame */
export function isFileFrame(frame) {
  return frame?.name === '(script)' || frame?.name === '(module)';
}

/** @param {Task} task */
export function isScript({ label, callback }) {
  return label === 'script' || (isFileFrame(callback) && !callback?.resumed);
}
