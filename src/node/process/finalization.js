'use strict';
// process.finalization: callbacks for the objects that are still alive when the process ends.

const { validateFunction, validateObject } = require('../../agent/validate');
const process = require('../modules/process');

/** @typedef {{target: WeakRef<object>, event: string, callback: Function}} Entry */

/** @type {Set<Entry>} */
const entries = new Set();
const collected = new FinalizationRegistry((/** @type {Entry} */ entry) => entries.delete(entry));
/** @type {Set<string>} */
const heardEvents = new Set();

/** @param {string} event */
function finalize(event) {
  heardEvents.delete(event);
  for (const entry of entries) {
    const object = entry.event === event && entries.delete(entry) && entry.target.deref();
    if (object) entry.callback(object, event);
  }
}

/** @type {(event: string) => (object: object, callback: Function) => void} */
const registrar = (event) => (object, callback) => {
  if (typeof object !== 'function') validateObject(object, 'obj');
  validateFunction(callback, 'fn');
  if (!heardEvents.has(event)) process.once(event, finalize.bind(undefined, event));
  heardEvents.add(event);
  const entry = { target: new WeakRef(object), event, callback };
  entries.add(entry);
  collected.register(object, entry);
};

/** @param {object} object */
function unregister(object) {
  for (const entry of entries) if (entry.target.deref() === object) entries.delete(entry);
}

module.exports = {
  register: registrar('exit'),
  registerBeforeExit: registrar('beforeExit'),
  unregister,
};
