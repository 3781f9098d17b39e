'use strict';
// Node's MessagePort: an EventTarget that also has most of an EventEmitter's methods.

const events = require('../../web/events/events_binding');
const { addRawListener, emit, isActive } = require('./worker_binding');

/** @typedef {import('../../web/messaging/messaging_binding').Port} WebPort */
/** @typedef {WebPort & NodeEventTarget & {ref(): void, unref(): void, hasRef(): boolean}} Port */
/** @typedef {(value: any) => unknown} Listener */

/**
 * @param {any} port
 * @param {string} type
 * @param {Listener} listener
 * @param {boolean} once
 */
function listen(port, type, listener, once) {
  if (typeof listener === 'function') addRawListener(port, type, listener, once);
  else port.addEventListener(type, listener, { once });
}

class NodeEventTarget extends events.EventTarget {
  /** @param {number} limit */
  setMaxListeners(limit = require('../events/limits').getDefault()) {
    require('../../agent/validate').validateNumber(limit, 'setMaxListeners', 0);
    events.setListenerLimit(this, limit);
  }

  getMaxListeners() {
    return events.listenerLimit(this);
  }

  eventNames() {
    return events.typesOf(this);
  }

  /** @param {string} type */
  listenerCount(type) {
    return events.listenersOf(this, String(type)).length;
  }

  /** @type {(type: string, listener: Listener, options?: EventListenerOptions) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, listener: Listener, options?: EventListenerOptions) => this} */
  removeListener(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, listener: Listener) => this} */
  on(type, listener) {
    listen(this, type, listener, false);
    return this;
  }

  /** @type {(type: string, listener: Listener) => this} */
  addListener(type, listener) {
    listen(this, type, listener, false);
    return this;
  }

  /** @type {(type: string, value: unknown) => boolean} */
  emit(type, value) {
    require('../../agent/validate').validateString(type, 'type');
    const hadListeners = this.listenerCount(type) > 0;
    emit(/** @type {any} */ (this), type, value);
    return hadListeners;
  }

  /** @type {(type: string, listener: Listener) => this} */
  once(type, listener) {
    listen(this, type, listener, true);
    return this;
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    events.removeListeners(this, type === undefined ? undefined : String(type));
    return this;
  }
}

/** @type {(code: string, message: string) => Error} */
const typeError = (code, message) =>
  require('../../agent/errors').codedError(TypeError, code, message);

function MessagePort() {
  throw typeError('ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}

/** @this {{port1: Port, port2: Port}} */
function MessageChannel() {
  if (!new.target) {
    throw typeError('ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  }
  [this.port1, this.port2] = openChannel();
}

function openChannel() {
  const ports = require('../../web/messaging/messaging_binding').openChannel();
  return /** @type {[Port, Port]} */ (ports);
}

/** @this {Port} */
function inspectPort() {
  if (!require('../../web/messaging/messaging_binding').isPort(this)) return this;
  const state = isActive(this) ? { active: true, refed: this.hasRef() } : { active: false };
  const shown = { [Symbol.toStringTag]: { value: 'EventTarget' } };
  return Object.assign(Object.create(Object.create(MessagePort.prototype, shown)), state, this);
}

/**
 * Called once from C, with the prototype that it has made.
 * @param {any} prototype
 */
function complete(prototype) {
  const { close } = prototype;
  Object.assign(prototype, {
    constructor: MessagePort,
    /** @param {unknown} callback */
    close(callback) {
      if (typeof callback === 'function')
        listen(this, 'close', /** @type {any} */ (callback), true);
      close.call(this);
    },
  });
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), {
    value: inspectPort,
  });
  Object.setPrototypeOf(prototype, NodeEventTarget.prototype);
  Object.setPrototypeOf(MessagePort, NodeEventTarget);
  MessagePort.prototype = prototype;
}

module.exports = {
  complete,
  openChannel,
  MessageChannel,
  get MessagePort() {
    return require('../../web/messaging/messaging_binding').MessagePort.prototype.constructor;
  },
};
