'use strict';
// async_hooks.createHook(). The scopes that it tells of are kept in scope.c.

const { codedError, invalidArgType, invalidArgValue } = require('../../agent/errors');
const binding = require('./async_binding');

/** @typedef {(event: number, promise: object, parent?: object) => void} PromiseWatcher */

/** The first four are numbered as AsyncEvent in scope.h. */
const HOOK_NAMES = ['init', 'before', 'after', 'destroy', 'promiseResolve'];
const [AFTER, PROMISE_RESOLVE] = [2, 4];

const [PROMISE_MADE, PROMISE_BEFORE, PROMISE_AFTER] = [0, 1, 2];

/**
 * Replaced and never changed, so that a hook may disable itself.
 * @type {{hook: AsyncHook, callbacks: (Function | undefined)[], tracksPromises: boolean}[]}
 */
let enabled = [];
/** @type {WeakMap<object, import('./async_binding').Scope>} */
const scopesOfPromises = new WeakMap();
/** @type {{promise: object, depth: number}[]} */
const enteredPromises = [];
/** @type {PromiseWatcher | undefined} That of v8.promiseHooks. */
let otherWatcher;

/**
 * No listener may see the error of a hook, since it would set off the hooks again.
 * @param {any} error
 */
function die(error) {
  const process = require('../modules/process');
  require('../../agent/agent_binding').write(2, `${error?.stack ?? `Error: ${String(error)}`}\n`);
  process.exit(1);
}

/**
 * @param {number} event
 * @param {unknown[]} details
 */
function emit(event, ...details) {
  const isOfPromise = details[1] === 'PROMISE';
  try {
    for (const { hook, callbacks, tracksPromises } of enabled) {
      if (tracksPromises || !isOfPromise) callbacks[event]?.apply(hook, details);
    }
  } catch (error) {
    die(error);
  }
}

/**
 * @param {object} promise
 * @param {object} [parent]
 */
function trackPromise(promise, parent) {
  const scope = binding.newScope(promise, parent && scopesOfPromises.get(parent)?.id);
  scopesOfPromises.set(promise, scope);
  binding.announce(scope, 'PROMISE');
}

/**
 * @param {number} event
 * @param {object} promise
 * @param {object} [parent]
 */
function onPromise(event, promise, parent) {
  if (event === PROMISE_MADE) return trackPromise(promise, parent);
  // One from before the hooks were enabled gets its id now, with no `init`.
  const scope = scopesOfPromises.get(promise) ?? binding.newScope(promise);
  scopesOfPromises.set(promise, scope);
  if (event === PROMISE_BEFORE) {
    // Entering the scope would replace the stores that the engine has restored for this job.
    const context = binding.getContext();
    enteredPromises.push({ promise, depth: binding.enter(scope) });
    binding.swapContext(context);
  } else if (event !== PROMISE_AFTER) {
    emit(PROMISE_RESOLVE, scope.id);
  } else if (enteredPromises.at(-1)?.promise === promise) {
    binding.leave(/** @type {{depth: number}} */ (enteredPromises.pop()).depth);
    if (enabled.length === 0) update();
  } else {
    emit(AFTER, scope.id);
  }
}

function update() {
  const bitsOf = (/** @type {unknown[]} */ callbacks) =>
    callbacks.reduce((/** @type {number} */ bits, has, event) => bits | (+!!has << event), 0);
  const events = enabled.reduce((bits, { callbacks }) => bits | bitsOf(callbacks), 0);
  const watchesPromises = enteredPromises.length > 0 || enabled.some((one) => one.tracksPromises);
  const watchers = [watchesPromises && onPromise, otherWatcher].filter((each) => !!each);
  /** @type {PromiseWatcher} */
  const tellBoth = (...news) => watchers.forEach((each) => each(...news));
  binding.setHooks(emit, events, watchers.length > 1 ? tellBoth : watchers[0]);
}

/** @param {PromiseWatcher | undefined} watcher */
function watchPromises(watcher) {
  binding.startTracking();
  otherWatcher = watcher;
  update();
}

class AsyncHook {
  #callbacks;
  #tracksPromises;

  /** @param {Record<string, any>} options */
  constructor(options) {
    this.#callbacks = HOOK_NAMES.map((name) => {
      const callback = options[name];
      if (callback === undefined || typeof callback === 'function') return callback;
      throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${name} must be a function`);
    });
    const { trackPromises = true } = options;
    if (typeof trackPromises !== 'boolean') {
      throw invalidArgType('trackPromises', 'boolean', trackPromises);
    }
    if (!trackPromises && options.promiseResolve) {
      const reason = 'must not be false when promiseResolve is enabled';
      throw invalidArgValue('trackPromises', trackPromises, reason);
    }
    this.#tracksPromises = trackPromises;
  }

  enable() {
    if (enabled.some(({ hook }) => hook === this)) return this;
    const tracksPromises = this.#tracksPromises && this.#callbacks.some(Boolean);
    enabled = [...enabled, { hook: this, callbacks: this.#callbacks, tracksPromises }];
    update();
    return this;
  }

  disable() {
    enabled = enabled.filter(({ hook }) => hook !== this);
    update();
    return this;
  }
}

module.exports = {
  createHook: (/** @type {Record<string, any>} */ options) => new AsyncHook(options),
  hasInitHook: () => enabled.some(({ callbacks }) => callbacks[0]),
  watchPromises,
};
