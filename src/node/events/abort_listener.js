'use strict';

const { invalidArgType } = require('../../web/errors');
const { validateAbortSignal, validateFunction } = require('../../web/validate');

/** Options for a listener that runs once, even after `stopImmediatePropagation()`. */
const ONCE_WITHOUT_FAIL = { once: true, unstoppable: true };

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
  else signal.addEventListener('abort', listener, ONCE_WITHOUT_FAIL);
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

module.exports = { ONCE_WITHOUT_FAIL, addAbortListener };
