'use strict';

const { host } = require('../../agent/agent_binding');
const { EventTarget, defineHandlers } = require('../events/events_binding');
const { listenThrough, openBroadcast } = require('./messaging_binding');

/** @typedef {import('./messaging_binding').Port & {ref?(): void, unref?(): void}} Port */

/** @type {(channel: BroadcastChannel) => Port | undefined} */
let portOf;

/** @param {string} name */
function missing(name) {
  const message = `The "${name}" argument must be specified`;
  return require('./arguments').typeError('ERR_MISSING_ARGS', message);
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

/** @type {ThisType<BroadcastChannel> & object} */
const NODE_MEMBERS = {
  ref() {
    portOf(this)?.ref?.();
    return this;
  },

  unref() {
    portOf(this)?.unref?.();
    return this;
  },

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const active = portOf(this) !== undefined;
    const state = { name: this.name, active };
    return depth < 0 ? 'BroadcastChannel' : `BroadcastChannel ${inspect(state, options)}`;
  },
};

const { prototype } = BroadcastChannel;
defineHandlers(prototype, 'onmessage', 'onmessageerror');
if (host === 'browser') {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: 'BroadcastChannel' });
} else {
  Object.assign(prototype, NODE_MEMBERS);
}

module.exports = { BroadcastChannel, portOf };
