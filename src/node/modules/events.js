'use strict';
// `process` is an emitter, so most programs load this: all but the class waits for its first use.

const EventEmitter = require('../events/emitter');
const limits = require('../events/limits');
const { validateNumber } = require('../../agent/validate');

function targets() {
  return require('../../web/events/events_binding');
}

/**
 * @param {unknown} source what is not an emitter
 * @param {string} name
 */
function asTarget(source, name = 'emitter') {
  if (targets().isEventTarget(source)) return source;
  throw require('../../agent/errors').invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
}

/**
 * @param {any} source
 * @param {any} type
 * @returns {Function[]}
 */
function getEventListeners(source, type) {
  if (typeof source.listeners === 'function') return source.listeners(type);
  return targets().listenersOf(asTarget(source), type);
}

/**
 * @param {any} source
 * @param {string | symbol} type
 */
function listenerCount(source, type) {
  if (typeof source.listenerCount === 'function') return source.listenerCount(type);
  return getEventListeners(source, type).length;
}

/** @param {any} source */
function getMaxListeners(source) {
  if (typeof source?.getMaxListeners === 'function') return source.getMaxListeners();
  return targets().listenerLimit(asTarget(source));
}

/**
 * @param {number} [limit]
 * @param {any[]} sources
 */
function setMaxListeners(limit = limits.getDefault(), ...sources) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) limits.setDefault(limit);
  for (const source of sources) {
    if (typeof source.setMaxListeners === 'function') source.setMaxListeners(limit);
    else targets().setListenerLimit(asTarget(source, 'eventTargets'), limit);
  }
}

/**
 * @param {AbortSignal} signal
 * @param {(event?: Event) => void} listener
 */
function addAbortListener(signal, listener) {
  return require('../events/abort_listener').addAbortListener(signal, listener);
}

/**
 * @param {unknown} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal}} [options]
 */
function once(source, type, options = undefined) {
  return require('../events/awaiting').once(source, type, options);
}

/**
 * @param {unknown} source
 * @param {string | symbol} type
 * @param {import('../events/awaiting').StreamOptions} [options]
 */
function on(source, type, options = {}) {
  const { EventIterator } = require('../events/awaiting');
  return new EventIterator(source, type, options, (args) => args);
}

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: { enumerable: true, get: limits.getDefault, set: limits.setDefault },
  EventEmitterAsyncResource: {
    enumerable: true,
    configurable: true,
    get: () => require('../events/async_emitter').EventEmitterAsyncResource,
  },
});

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  on,
  once,
  setMaxListeners,
  usingDomains: false,
});
