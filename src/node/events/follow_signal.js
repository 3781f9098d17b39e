'use strict';
// The signal of a Request. Node aborts it from an ordinary listener of the signal that it follows.

const { AbortController } = require('../../web/events/events_binding');

/** @type {WeakMap<AbortSignal, AbortController>} Each lives as long as its signal. */
const controllers = new WeakMap();
/** One signal may be given to any number of requests, and must not collect their listeners. */
const cleanups = new FinalizationRegistry((/** @type {() => void} */ cleanUp) => cleanUp());

/** @param {AbortSignal} source @param {WeakRef<AbortController>} controller */
function listen(source, controller) {
  const listener = () => controller.deref()?.abort(source.reason);
  source.addEventListener('abort', listener, { once: true });
  return () => source.removeEventListener('abort', listener);
}

/** @param {AbortSignal} source */
function followSignal(source) {
  const controller = new AbortController();
  controllers.set(controller.signal, controller);
  if (source.aborted) controller.abort(source.reason);
  else cleanups.register(controller, listen(source, new WeakRef(controller)));
  return controller.signal;
}

module.exports = { followSignal };
