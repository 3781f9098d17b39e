'use strict';
// v8.promiseHooks

const { invalidArgType } = require('../../agent/errors');
const { watchPromises } = require('../async/hooks');
const { isAsyncFunction, isGeneratorFunction } = require('../modules/util/types');

/** In the order of the engine's events. */
const NAMES = ['init', 'before', 'after', 'settled'];

/**
 * Replaced and never changed, so that a hook may stop itself.
 * @type {{event: number, hook: Function}[]}
 */
let entries = [];

/** @type {(event: number, promise: object, parent?: object) => void} */
function onPromise(event, promise, parent) {
  for (const entry of entries) {
    if (entry.event !== event) continue;
    try {
      entry.hook.call(undefined, promise, ...(NAMES[event] === 'init' ? [parent] : []));
    } catch (error) {
      require('../process/lifecycle').handleUncaught(error, false);
    }
  }
}

/** @param {typeof entries} list */
function setEntries(list) {
  entries = list;
  watchPromises(list.length > 0 ? onPromise : undefined);
}

/**
 * Returns what stops them.
 * @param {[name: string, hook: any][]} hooks
 */
function start(hooks) {
  const added = hooks.map(([name, hook]) => {
    if (typeof hook !== 'function' || isAsyncFunction(hook) || isGeneratorFunction(hook))
      throw invalidArgType(`${name}Hook`, 'Function', hook);
    return { event: NAMES.indexOf(name), hook };
  });
  setEntries([...entries, ...added]);
  return () => setEntries(entries.filter((entry) => !added.includes(entry)));
}

/** @param {string} name */
const starterOf = (name) => (/** @type {unknown} */ hook) => start([[name, hook]]);

module.exports = {
  createHook: (/** @type {Record<string, unknown>} */ hooks = {}) =>
    start(NAMES.filter((name) => hooks[name]).map((name) => [name, hooks[name]])),
  onAfter: starterOf('after'),
  onBefore: starterOf('before'),
  onInit: starterOf('init'),
  onSettled: starterOf('settled'),
};
