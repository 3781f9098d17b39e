'use strict';
// What readable-stream needs of its host, without loading anything before it is used.

const { bindCallback } = require('../async/async_binding');
const { once } = require('../util/once');

module.exports = {
  bindCallback,
  once,
  kEmptyObject: Object.freeze({}),
  promisify: { custom: Symbol.for('nodejs.util.promisify.custom') },
  createDeferredPromise: () => Promise.withResolvers(),
  deprecate: (/** @type {Function} */ method) => method,
  AbortSignalAny: (/** @type {AbortSignal[]} */ signals) => globalThis.AbortSignal.any(signals),
  get addAbortListener() {
    return require('../events/abort_listener').addAbortListener;
  },
  /** @param {unknown[]} args */
  inspect: (...args) => Reflect.apply(require('../../agent/inspect/inspect').inspect, null, args),
};
