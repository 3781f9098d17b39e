'use strict';

const { webHost } = require('../../agent/agent_binding');
const { EventTarget, defineHandlers } = require('../events/events_binding');
const { listenThrough, openBroadcast } = require('./messaging_binding');

/** @typedef {import('./messaging_binding').Port & {ref?(): void, unref?(): void}} Port */

/** @type {(channel: BroadcastChannel) => Port | undefined} */
let portOf;

/** @param {string} name */
function missing(name) {
  const message = `The "${name}" argument must be specified`;
  return webHost.typeError('ERR_MISSING_ARGS', message);
}

class BroadcastChannel extends EventTarget {
  #name;
  /** @type {Port | undefined} */
  #port;

  static {
    portOf = (channel) => {
      if (Object(channel) === channel && #port in channel) return channel.#port;
      throw require('../../agent/errors').invalidThis('BroadcastChannel');
    };
  }

  /** @param {unknown} name */
  constructor(name) {
    if (arguments.length === 0) throw missing('name');
    if (typeof name === 'symbol') throw new TypeError('Cannot convert a Symbol value to a string');
    super();
    this.#name = `${name}`;
    this.#port = openBroadcast(this.#name);
    this.#port.ref?.();
    listenThrough(this.#port, this);
  }

  get name() {
    portOf(this);
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const port = portOf(this);
    if (arguments.length === 0) throw missing('message');
    if (!port) {
      const { DOMException } = require('../dom_exception');
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    port.postMessage(message);
  }

  close() {
    portOf(this)?.close();
    this.#port = undefined;
  }
}

const { prototype } = BroadcastChannel;
defineHandlers(prototype, 'onmessage', 'onmessageerror');
webHost.completeBroadcastChannel(prototype);

module.exports = { BroadcastChannel, portOf };
