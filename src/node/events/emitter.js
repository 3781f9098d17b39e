'use strict';
// EventEmitter. Packages read `_events` directly, so it has Node's shape: for each type, one
// function or an array of them.

const limits = require('./limits');
const binding = require('./emit_binding');
const { noteListener } = require('../../agent/agent_binding');
const { validateBoolean, validateFunction, validateNumber } = require('../../agent/validate');

/**
 * @typedef {string | symbol} Type
 * @typedef {Function & {listener?: Function}} Listener
 * @typedef {Record<string | symbol, any>} Emitter
 * @typedef {import('./emit_binding').Emitted} Emitted
 */

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const captures = Symbol('kCapture');
/** The owner laid out `_events` itself, with `undefined` for types that have no listener. */
const keepsTypes = Symbol('shapeMode');

/** Up to this many listeners stay in an array. For more, see long_list.js. */
const SHORT = 32;
/** @type {typeof import('./long_list') | undefined} Loaded for the first longer one. */
let long;

/** @param {Emitter} emitter */
function reset(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/**
 * A function, not a class: older code calls it on its own `this`.
 * @this {Emitter}
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @this {Emitter}
 * @param {{captureRejections?: boolean}} [options]
 */
EventEmitter.init = function (options) {
  const events = this._events;
  if (events === undefined || events === Object.getPrototypeOf(this)._events) {
    reset(this);
    this[keepsTypes] = false;
  } else {
    this[keepsTypes] = true;
  }
  if (!this._maxListeners) this._maxListeners = undefined;

  if (options?.captureRejections) {
    validateBoolean(options.captureRejections, 'options.captureRejections');
    this[captures] = true;
  } else {
    this[captures] = prototype[captures];
  }
};

/**
 * A copy of a type's listeners.
 * @param {Emitter} emitter
 * @param {Type} type
 * @returns {Listener[]}
 */
function listenersOf(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

/**
 * @param {Emitter} emitter
 * @param {Type} type
 * @param {Listener} listener
 * @param {'push' | 'unshift'} end
 */
function add(emitter, type, listener, end) {
  if (typeof listener !== 'function') validateFunction(listener, 'listener');
  if (emitter._events === undefined) reset(emitter);
  if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', type, listener.listener ?? listener);
  }

  const events = emitter._events;
  const entry = (end === 'push' && long?.listOf(events, type)) || events[type];
  if (entry === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    noteListener(emitter, type);
    return emitter;
  }
  const list = typeof entry === 'function' ? (events[type] = [entry]) : entry;
  list[end](listener);
  limits.checkEmitter(emitter, type, list);
  return emitter;
}

/**
 * @param {Emitter} emitter
 * @param {Type} type
 * @param {Function} listener
 */
function removingItself(emitter, type, listener) {
  validateFunction(listener, 'listener');
  let hasRun = false;
  /** @param {unknown[]} args */
  const wrapper = (...args) => {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(type, wrapper);
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
}

/**
 * Forgets a type that has listeners.
 * @param {Emitter} emitter
 * @param {Type} type
 */
function forget(emitter, type) {
  emitter._eventsCount--;
  if (emitter[keepsTypes]) emitter._events[type] = undefined;
  else delete emitter._events[type];
}

/**
 * Removes the last entry that is `listener`, or that `once()` has made of it. Gives the function to
 * report as removed, if any.
 * @param {Emitter} emitter
 * @param {Type} type
 * @param {Listener} listener
 * @returns {Function | undefined}
 */
function remove(emitter, type, listener) {
  const events = emitter._events;
  const longList = long?.listOf(events, type);
  if (longList) return longList.remove(listener) ? listener : undefined;

  const entry = events[type];
  if (entry === undefined) return undefined;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return undefined;
    forget(emitter, type);
    return entry.listener || listener;
  }
  let index = entry.length - 1;
  if (index >= SHORT && entry[index] !== listener) {
    (long ??= require('./long_list')).replaceArray(events, type);
    return remove(emitter, type, listener);
  }
  while (index >= 0 && entry[index] !== listener && entry[index].listener !== listener) index--;
  if (index < 0) return undefined;
  if (index === entry.length - 1) entry.pop();
  else entry.splice(index, 1);
  if (entry.length === 1) events[type] = entry[0];
  return listener;
}

/**
 * @this {Emitter}
 * @param {Emitted} emitted
 */
function beforeError([, ...args]) {
  const events = this._events;
  if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
  if (events?.error === undefined) throw require('./unheard').unheardError(this, args[0]);
}

/**
 * @param {Emitter} emitter
 * @param {unknown} reason
 * @param {Type} type
 * @param {unknown[]} args
 */
function reportRejection(emitter, reason, type, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    emitter[captureRejectionSymbol](reason, type, ...args);
    return;
  }
  // An 'error' listener that rejects must not be called for its own rejection, without end.
  const captured = emitter[captures];
  emitter[captures] = false;
  try {
    emitter.emit('error', reason);
  } finally {
    emitter[captures] = captured;
  }
}

/**
 * @this {Emitter}
 * @param {Emitted} emitted
 * @param {any} result what a listener returned
 */
function captureRejection([type, ...args], result) {
  try {
    const then = result.then;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ reason) => {
      require('../modules/process').nextTick(reportRejection, this, reason, type, args);
    });
  } catch (error) {
    this.emit('error', error);
  }
}

/** @type {Emitter & ThisType<Emitter>} */
const members = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @param {number} count */
  setMaxListeners(count) {
    validateNumber(count, 'setMaxListeners', 0);
    this._maxListeners = count;
    return this;
  },

  getMaxListeners() {
    return limits.ofEmitter(this);
  },

  emit: binding.createEmit(beforeError, captureRejection, captures),

  /**
   * @param {Type} type
   * @param {Listener} listener
   */
  addListener(type, listener) {
    return add(this, type, listener, 'push');
  },

  /**
   * @param {Type} type
   * @param {Listener} listener
   */
  prependListener(type, listener) {
    return add(this, type, listener, 'unshift');
  },

  /**
   * @param {Type} type
   * @param {Listener} listener
   */
  once(type, listener) {
    this.on(type, removingItself(this, type, listener));
    return this;
  },

  /**
   * @param {Type} type
   * @param {Listener} listener
   */
  prependOnceListener(type, listener) {
    this.prependListener(type, removingItself(this, type, listener));
    return this;
  },

  /**
   * @param {Type} type
   * @param {Listener} listener
   */
  removeListener(type, listener) {
    validateFunction(listener, 'listener');
    const events = this._events;
    const removed = events && remove(this, type, listener);
    if (!removed) return this;
    if (events.removeListener !== undefined) this.emit('removeListener', type, removed);
    return this;
  },

  /** @param {Type} type */
  removeAllListeners(type) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;

    if (arguments.length === 0) {
      if (isWatched) {
        const others = Reflect.ownKeys(events).filter((key) => key !== 'removeListener');
        for (const key of [...others, 'removeListener']) this.removeAllListeners(key);
      }
      reset(this);
    } else if (isWatched) {
      for (const listener of listenersOf(this, type).reverse()) this.removeListener(type, listener);
    } else if (events[type] !== undefined) {
      forget(this, type);
    }
    return this;
  },

  /** @param {Type} type */
  listeners(type) {
    return listenersOf(this, type).map((listener) => listener.listener ?? listener);
  },

  /** @param {Type} type */
  rawListeners(type) {
    return listenersOf(this, type);
  },

  /**
   * @param {Type} type
   * @param {Listener} [listener]
   */
  listenerCount(type, listener) {
    const events = this._events;
    const entry = events && (long?.listOf(events, type) ?? events[type]);
    if (!entry) return 0;
    if (!listener) return typeof entry === 'function' ? 1 : entry.length;
    return listenersOf(this, type).filter((l) => l === listener || l.listener === listener).length;
  },

  eventNames() {
    const events = this._events ?? {};
    return Reflect.ownKeys(events).filter((type) => events[type] !== undefined);
  },
};

/** @type {Emitter} */
const prototype = Object.assign(EventEmitter.prototype, members);
binding.originals = { emit: members.emit };
prototype.on = members.addListener;
prototype.off = members.removeListener;
Object.defineProperty(prototype, captures, { value: false, writable: true });

Object.assign(EventEmitter, { captureRejectionSymbol, errorMonitor });
Object.defineProperty(EventEmitter, 'captureRejections', {
  enumerable: true,
  get: () => prototype[captures],
  set(value) {
    validateBoolean(value, 'EventEmitter.captureRejections');
    prototype[captures] = value;
  },
});

/** @type {typeof import('node:events')} */
module.exports = /** @type {any} */ (EventEmitter);
