'use strict';
// `message.signal`, which tells a script that its work for a message is no longer wanted.

const { AbortController } = require('../../web/events/events_binding');

/** @type {WeakMap<object, AbortSignal>} */
const signals = new WeakMap();

/** @param {any} message */
function createSignal(message) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  if (message.aborted) abort();
  else message.once('aborted', abort);

  // A request that has been read to its end may still lose its client before it is answered.
  const { socket } = message;
  const response = socket?.parser?.receiver.responseTo?.(message);
  if (response) {
    socket.once('close', abort);
    response.once('finish', () => socket.off('close', abort));
  }
  return controller.signal;
}

/** @param {object} message an IncomingMessage */
function signalOf(message) {
  if (!signals.has(message)) signals.set(message, createSignal(message));
  return signals.get(message);
}

module.exports = { signalOf };
