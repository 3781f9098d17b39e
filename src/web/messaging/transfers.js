'use strict';
// gyre's own objects in a message, each of which goes by way of its own module.
//
// message.c takes the entries of a transfer list that are neither buffers nor ports through `add`,
// `openPorts`, `partsOf` and `detach`, and may give up after any step.

const { requireBuiltin } = require('../../agent/agent_binding');

/**
 * @typedef {import('./messaging_binding').Port} Port
 *
 * @typedef {object} Carrier The module that transfers one kind of object.
 * @property {(object: any) => string | undefined} obstacle why it cannot go now
 * @property {(object: any) => object[]} [contents] what goes with it, and so cannot go by itself
 * @property {(object: any) => {parts: unknown[], ports: Port[], detach(): void}} prepare
 * @property {(parts: any[], ports: Port[]) => object} revive
 *
 * @typedef {object} Copier The module that clones one kind of object.
 * @property {(object: any) => unknown[]} copy gives primitives and buffers
 * @property {(parts: any[]) => object} revive
 */

/** A property of a host's own objects that can be transferred: the id of their Carrier. */
const CARRIER = Symbol('carrier');

/** @type {WeakMap<object, string>} The id of each one's Copier. */
const copiers = new WeakMap();

/**
 * @param {object} object one of gyre's own
 * @param {string} id its Copier's
 */
function makeCloneable(object, id) {
  copiers.set(object, id);
  require('./marks_binding').markAsCarried(object);
}

/**
 * The parts of its clone, if it has a Copier.
 * @param {object} object
 */
function copy(object) {
  const id = copiers.get(object);
  return id && ['transferred', id, 0, 0, ...requireBuiltin(id).copy(object)];
}

/**
 * @param {any} value
 * @returns {string | undefined}
 */
function carrierOf(value) {
  const tag = value?.[Symbol.toStringTag];
  const isStream =
    /^(Readable|Writable|Transform)Stream$/.test(tag) &&
    value instanceof Reflect.get(require('../streams'), tag);
  return isStream ? 'web/messaging/stream_carrier' : value?.[CARRIER];
}

class Transfers {
  /** @type {Map<object, {id: string, carrier: Carrier, parts?: unknown[], detach?(): void}>} */
  #entries = new Map();
  /** @type {Set<object>} The entries, and their contents. */
  #taken = new Set();

  /**
   * False if it is of no kind that can be transferred.
   * @param {any} value
   */
  add(value) {
    const id = carrierOf(value);
    if (!id) return false;
    const carrier = requireBuiltin(id);
    const going = [value, ...(carrier.contents?.(value) ?? [])];
    const duplicate = going.find((object) => this.#taken.has(object));
    const obstacle = duplicate
      ? `Transfer list contains duplicate ${duplicate.constructor.name}`
      : carrier.obstacle(value);
    if (obstacle) throw new (require('../dom_exception').DOMException)(obstacle, 'DataCloneError');
    this.#entries.set(value, { id, carrier });
    for (const object of going) this.#taken.add(object);
    return true;
  }

  /**
   * Gives the ports that must go along.
   * @param {number} place that of the first, among the message's
   */
  openPorts(place) {
    return [...this.#entries].flatMap(([object, entry]) => {
      const { parts, ports, detach } = entry.carrier.prepare(object);
      const range = [place, (place += ports.length)];
      Object.assign(entry, { parts: ['transferred', entry.id, ...range, ...parts], detach });
      return ports;
    });
  }

  /** @param {object} object */
  partsOf(object) {
    return this.#entries.get(object)?.parts;
  }

  detach() {
    for (const { detach } of this.#entries.values()) detach?.();
  }
}

/**
 * @param {any[]} parts
 * @param {Port[]} ports all of the message's
 */
function revive([id, start, end, ...parts], ports = []) {
  return requireBuiltin(id).revive(parts, ports.slice(start, end));
}

module.exports = { CARRIER, begin: () => new Transfers(), copy, makeCloneable, revive };
