'use strict';

const { invalidArgType } = require('../../agent/errors');
const { validateAbortSignal, validateFunction } = require('../../agent/validate');
const { queueMicrotask } = require('../../agent/agent_binding');

/**
 * The listener runs even after `stopImmediatePropagation()`, unless the target is a look-alike.
 * @param {any} target
 * @param {string} type
 * @param {(event?: Event) => void} listener
 */
function listenOnce(target, type, listener) {
  const { addFirmListener, isEventTarget } = require('../../web/events/events_binding');
  if (isEventTarget(target)) addFirmListener(target, type, listener);
  else target.addEventListener(type, listener, { once: true });
}

/**
 * @param {AbortSignal} signal
 * @param {(event?: Event) => void} listener
 * @returns {{[Symbol.dispose](): void}}
 */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');

  if (signal.aborted) queueMicrotask(() => listener());
  else listenOnce(signal, 'abort', listener);
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

/**
 * Calls `abort` if the signal aborts before `emitter` emits `lastEvent`; from a tick, if it already
 * has.
 * @param {AbortSignal} signal
 * @param {any} emitter
 * @param {string} lastEvent
 * @param {() => void} abort
 */
function abortUntil(signal, emitter, lastEvent, abort) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) require('../modules/process').nextTick(abort);
  else emitter.once(lastEvent, addAbortListener(signal, abort)[Symbol.dispose]);
}

module.exports = { abortUntil, addAbortListener, listenOnce };
