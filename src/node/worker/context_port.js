'use strict';
// What moveMessagePortToContext() gives. Each context loads its own copy of this module, so that
// all that its scripts can reach through a port is of that context.

const { DOMException } = require('../../web/dom_exception');
const { copyHere } = require('./context_copy_binding');

/** @import { Port } from './message_port' */

/** @type {WeakMap<object, Port>} */
const realPorts = new WeakMap();

/** @param {any} port */
const realOf = (port) => realPorts.get(port) ?? port;

/**
 * @param {string} type
 * @param {any} target
 * @param {unknown} data
 * @param {object[]} [ports]
 */
function deliver(type, target, data, ports = []) {
  target[`on${type}`]?.({ data, target, type, ports });
}

/**
 * @param {object} target
 * @param {MessageEvent} event
 */
function receive(target, event) {
  const reals = Array.from(event.ports, realOf);
  const ports = reals.map(adopt);
  let data;
  try {
    data = copyHere(event.data, reals, ports);
  } catch (error) {
    return deliver('messageerror', target, error);
  }
  deliver('message', target, data, ports);
}

/** As in Node, it is no EventTarget, and only start() starts it. */
class MessagePort {
  #isStarted = false;

  /** @type {(value: unknown, transfer?: any) => void} */
  postMessage(value, transfer) {
    const list = transfer?.transfer ?? transfer;
    try {
      realOf(this).postMessage(value, Array.isArray(list) ? list.map(realOf) : transfer);
    } catch (error) {
      const { name, message } = Object(error);
      throw name === 'DataCloneError' ? new DOMException(message, name) : error;
    }
  }

  start() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    realOf(this).addEventListener('message', (/** @type {any} */ event) => receive(this, event));
  }

  close() {
    realOf(this).close();
  }

  ref() {
    realOf(this).ref();
  }

  unref() {
    realOf(this).unref();
  }

  hasRef() {
    return realOf(this).hasRef();
  }
}

/** @param {Port} real */
function adopt(real) {
  const port = new MessagePort();
  realPorts.set(port, real);
  return port;
}

module.exports = { adopt };
