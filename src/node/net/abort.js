'use strict';

const { validateAbortSignal } = require('../../web/validate');
const { listenOnce } = require('../events/abort_listener');
const process = require('../modules/process');

/**
 * Calls `abort` if the signal aborts before `emitter` emits `lastEvent`; from a tick, if it already
 * has.
 * @param {AbortSignal} signal
 * @param {any} emitter
 * @param {string} lastEvent
 * @param {() => void} abort
 */
function onAbort(signal, emitter, lastEvent, abort) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) {
    process.nextTick(abort);
    return;
  }
  listenOnce(signal, 'abort', abort);
  emitter.once(lastEvent, () => signal.removeEventListener('abort', abort));
}

module.exports = { onAbort };
