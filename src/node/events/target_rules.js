'use strict';
// What Node's EventTarget does that a browser's does not.

const process = require('../modules/process');

/** @param {unknown} error thrown by a listener; the other listeners run first */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

/** @param {any} result of a listener, whose rejection counts as its error */
function watchResult(result) {
  const { then } = result;
  if (typeof then === 'function') then.call(result, undefined, throwLater);
}

/** @param {string} name @param {string} message @param {object} details */
function warn(name, message, details) {
  process.emitWarning(Object.assign(new Error(message), { name }, details));
}

/** @param {EventTarget} target @param {string} type @param {null | undefined} listener */
function warnOfNoListener(target, type, listener) {
  const message = `addEventListener called with ${listener} which has no effect.`;
  warn('AddEventListenerArgumentTypeWarning', message, { target, type });
}

/** @param {EventTarget} target @param {string} type @param {number} count @param {number} limit */
function warnOfLeak(target, type, count, limit) {
  const name = require('../../agent/inspect/inspect').inspect(target, { depth: -1 });
  const message =
    `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
    `${name}. MaxListeners is ${limit}. ` +
    'Use events.setMaxListeners() to increase limit';
  warn('MaxListenersExceededWarning', message, { target, type, count });
}

/** @param {Event} event */
function throwRecursion(event) {
  const message = `The event "${event.type}" is already being dispatched`;
  throw require('../../agent/errors').codedError(Error, 'ERR_EVENT_RECURSION', message);
}

/** @param {unknown} delay of `AbortSignal.timeout()` */
function checkDelay(delay) {
  require('../../agent/validate').validateUint32(delay, 'delay');
}

module.exports = {
  throwLater,
  watchResult,
  warnOfNoListener,
  warnOfLeak,
  throwRecursion,
  checkDelay,
};
