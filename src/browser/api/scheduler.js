'use strict';
// scheduler.postTask() and scheduler.yield(). The queues themselves are in C.

const { DOMException } = require('../../web/dom_exception');
const events = require('../../web/events/events_binding');
const binding = require('./scheduler_binding');

/** @import { Context } from './scheduler_binding' */

/** Each priority's rank in state.h. Its continuations have the rank before. */
const RANKS = new Map([
  ['user-blocking', 1],
  ['user-visible', 3],
  ['background', 5],
]);
const DEFAULT_PRIORITY = 'user-visible';

/**
 * What lies behind each TaskSignal; `followers` are told when its priority changes.
 * @type {WeakMap<object, { priority: string, changing: boolean, followers: Set<() => void> }>}
 */
const signals = new WeakMap();

/** @param {unknown} value */
function toPriority(value) {
  if (RANKS.has(`${value}`)) return `${value}`;
  throw new TypeError(
    `The provided value '${value}' is not a valid enum value of type TaskPriority.`,
  );
}

/** @param {object} signal */
function stateOf(signal) {
  const state = signals.get(signal);
  if (!state) throw new TypeError('Illegal invocation');
  return state;
}

/** @param {AbortSignal} signal @param {unknown} priority */
function makeTaskSignal(signal, priority = DEFAULT_PRIORITY) {
  signals.set(signal, { priority: toPriority(priority), changing: false, followers: new Set() });
  return Object.setPrototypeOf(signal, TaskSignal.prototype);
}

/** @param {AbortSignal} signal @param {string} priority */
function changePriority(signal, priority) {
  const state = stateOf(signal);
  if (state.changing)
    throw new DOMException('The priority is already being changed.', 'NotAllowedError');
  if (state.priority === priority) return;
  const previousPriority = state.priority;
  Object.assign(state, { priority, changing: true });
  for (const follow of state.followers) follow();
  events.fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  state.changing = false;
}

class TaskPriorityChangeEvent extends events.Event {
  #previousPriority;

  /** @param {string} type @param {{ bubbles?: boolean, previousPriority: string }} init */
  constructor(type, init) {
    super(type, init);
    this.#previousPriority = toPriority(init.previousPriority);
  }

  get previousPriority() {
    return this.#previousPriority;
  }
}

class TaskSignal extends events.AbortSignal {
  /** @param {AbortSignal[]} sources @param {{ priority?: any }} [init] */
  static any(sources, { priority } = {}) {
    const leader = signals.get(priority);
    const signal = makeTaskSignal(super.any(sources), leader?.priority ?? priority);
    leader?.followers.add(() => changePriority(signal, leader.priority));
    return signal;
  }

  get priority() {
    return stateOf(this).priority;
  }
}
events.defineHandlers(TaskSignal.prototype, 'onprioritychange');

class TaskController extends events.AbortController {
  /** @param {{ priority?: string }} [init] */
  constructor(init) {
    super();
    makeTaskSignal(this.signal, init?.priority);
  }

  /** @param {string} priority */
  setPriority(priority) {
    changePriority(this.signal, toPriority(priority));
  }
}

/** @param {Context} context @param {() => unknown} action */
function runWithin(context, action) {
  const outer = binding.swapTaskContext(context);
  try {
    return action();
  } finally {
    binding.swapTaskContext(outer);
  }
}

/**
 * @param {(() => unknown) | undefined} callback `undefined` for a continuation
 * @param {Context} context
 */
function schedule(callback, context, delay = 0) {
  return new Promise((resolve, reject) => {
    const { priority, signal } = context;
    signal?.throwIfAborted();
    const leader = signal && !priority ? signals.get(signal) : undefined;
    const rank = () =>
      Number(RANKS.get(priority ?? leader?.priority ?? DEFAULT_PRIORITY)) - (callback ? 0 : 1);
    const follow = () => binding.moveTask(id, rank());

    /** @param {(outcome: unknown) => void} settle @param {unknown} [outcome] */
    const finish = (settle, outcome) => () => {
      stopListening?.();
      runWithin(context, () => settle(outcome)); // the outcome may be a thenable
    };

    function run() {
      leader?.followers.delete(follow);
      try {
        return finish(resolve, callback && runWithin(context, callback));
      } catch (error) {
        return finish(reject, error);
      }
    }

    function abort() {
      binding.cancelTask(id);
      leader?.followers.delete(follow);
      reject(signal?.reason);
    }

    const id = binding.postTask(run, rank(), delay);
    const stopListening = signal && events.onAbort(signal, abort);
    leader?.followers.add(follow);
  });
}

/** @param {unknown} callback @param {Context & { delay?: number }} [options] */
function checkTask(callback, options) {
  const { delay = 0, priority, signal } = options ?? {};
  if (typeof callback !== 'function') throw new TypeError("'callback' is not of type 'Function'.");
  if (!(delay > -1 && Number.isFinite(Number(delay))))
    throw new TypeError("'delay' is out of range.");
  if (signal !== undefined && !(signal instanceof events.AbortSignal)) {
    throw new TypeError("'signal' is not of type 'AbortSignal'.");
  }
  return {
    delay: Math.trunc(delay),
    priority: priority === undefined ? priority : toPriority(priority),
    signal,
  };
}

class Scheduler {
  /** @param {() => unknown} callback @param {Context & { delay?: number }} [options] */
  postTask(callback, options) {
    try {
      const { delay, priority, signal } = checkTask(callback, options);
      return schedule(callback, { priority, signal }, delay);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  yield() {
    return schedule(undefined, binding.taskContext() ?? {});
  }
}

for (const { name, prototype } of [
  Scheduler,
  TaskController,
  TaskSignal,
  TaskPriorityChangeEvent,
]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = {
  scheduler: new Scheduler(),
  Scheduler,
  TaskController,
  TaskSignal,
  TaskPriorityChangeEvent,
};
