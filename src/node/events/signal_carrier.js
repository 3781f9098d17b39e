'use strict';
// Transferring an AbortSignal. It stays where it is, and a new one follows it through a channel.

const { invalidArgType } = require('../../agent/errors');
const { openChannel } = require('../../web/messaging/messaging_binding');
const { CARRIER } = require('../../web/messaging/transfers');
const { listenOnce } = require('./abort_listener');

/** @param {AbortSignal} signal */
function transferableAbortSignal(signal) {
  if (!(signal instanceof globalThis.AbortSignal))
    throw invalidArgType('signal', 'AbortSignal', signal);
  return Object.defineProperty(signal, CARRIER, { value: 'node/events/signal_carrier' });
}

function transferableAbortController() {
  const controller = new globalThis.AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

/** @type {import('../../web/messaging/transfers').Carrier} */
const carrier = {
  obstacle: () => undefined,

  prepare(signal) {
    if (signal.aborted) return { parts: [signal.reason], ports: [], detach() {} };
    const [near, far] = openChannel();
    const tell = () => {
      near.postMessage(signal.reason);
      near.close();
    };
    return { parts: [], ports: [far], detach: () => listenOnce(signal, 'abort', tell) };
  },

  revive([reason], [port]) {
    const controller = transferableAbortController();
    if (port) {
      port.addEventListener('message', (/** @type {any} */ { data }) => controller.abort(data));
      port.start();
      Reflect.get(port, 'unref').call(port);
    } else {
      controller.abort(reason);
    }
    return controller.signal;
  },
};

module.exports = { ...carrier, transferableAbortController, transferableAbortSignal };
