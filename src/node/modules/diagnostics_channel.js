'use strict';

const { invalidArgType, missingFunctions } = require('../../agent/errors');
const { throwLater } = require('../events/target_rules');
const { validateFunction } = require('../../agent/validate');

/** @typedef {Record<string, unknown>} Context */

const STAGES = /** @type {const} */ (['start', 'end', 'asyncStart', 'asyncEnd', 'error']);

/** @type {Map<string | symbol, WeakRef<Channel>>} Weak, since a program may keep making up names. */
const channels = new Map();
/** @type {Set<Channel>} These must last, though the program may hold only their names. */
const heardChannels = new Set();
/** The size of `channels` at which the names of those that are gone are dropped. */
let sweepSize = 64;

class Channel {
  /** @type {Function[]} Replaced, never changed, so that a message in flight keeps its list. */
  #subscribers = [];
  /** @type {Map<any, Function>} Each AsyncLocalStorage, and what makes its store of a message. */
  #stores = new Map();
  /** As `hasSubscribers`, for code that cannot afford a call. */
  _isHeard = false;

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this._isHeard;
  }

  #noteChange() {
    this._isHeard = this.#subscribers.length > 0 || this.#stores.size > 0;
    if (this._isHeard) heardChannels.add(this);
    else heardChannels.delete(this);
  }

  /** @param {unknown} storage @param {Function} transform */
  bindStore(storage, transform = (/** @type {unknown} */ message) => message) {
    this.#stores.set(storage, transform);
    this.#noteChange();
  }

  /** @param {unknown} storage */
  unbindStore(storage) {
    const wasBound = this.#stores.delete(storage);
    this.#noteChange();
    return wasBound;
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#noteChange();
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, i) => i !== index);
    this.#noteChange();
    return index >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /**
   * @param {unknown} message
   * @param {Function} action
   * @param {unknown} [self]
   * @param {unknown[]} args
   */
  runStores(message, action, self, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(action, self, args);
    };
    for (const [storage, transform] of this.#stores) {
      const inner = run;
      try {
        const store = transform(message);
        run = () => storage.run(store, inner);
      } catch (error) {
        throwLater(error);
      }
    }
    return run();
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw invalidArgType('channel', ['string', 'symbol'], name);
  }
  return channels.get(name)?.deref() ?? addChannel(name);
}

/** @param {string | symbol} name */
function addChannel(name) {
  if (channels.size >= sweepSize) {
    for (const [key, reference] of channels) if (!reference.deref()) channels.delete(key);
    sweepSize = Math.max(2 * channels.size, 64);
  }
  const added = new Channel(name);
  channels.set(name, new WeakRef(added));
  return added;
}

/**
 * @param {any} source a name, or a channel for each stage
 * @param {string} stage
 * @returns {Channel}
 */
function channelOfStage(source, stage) {
  if (typeof source === 'string') return channel(`tracing:${source}:${stage}`);
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
  }
  if (source[stage] instanceof Channel) return source[stage];
  throw invalidArgType(`nameOrChannels.${stage}`, 'Channel', source[stage]);
}

class TracingChannel {
  /** @param {any} source a name, or a channel for each stage */
  constructor(source) {
    const stages = STAGES.map((stage) => channelOfStage(source, stage));
    this.start = stages[0];
    this.end = stages[1];
    this.asyncStart = stages[2];
    this.asyncEnd = stages[3];
    this.error = stages[4];
  }

  get hasSubscribers() {
    return STAGES.some((stage) => this[stage].hasSubscribers);
  }

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const stage of STAGES) if (handlers[stage]) this[stage].subscribe(handlers[stage]);
  }

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    const missed = STAGES.filter(
      (stage) => handlers[stage] && !this[stage].unsubscribe(handlers[stage]),
    );
    return missed.length === 0;
  }

  /**
   * @param {Context} context
   * @param {unknown} error
   */
  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /**
   * @param {Context} context
   * @param {() => unknown} action
   */
  #trace(context, action) {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  /**
   * @param {Context} context
   * @param {() => unknown} continuation
   */
  #resume(context, continuation) {
    return this.asyncStart.runStores(context, () => {
      try {
        return continuation();
      } finally {
        this.asyncEnd.publish(context);
      }
    });
  }

  /**
   * @param {Function} action
   * @param {Context} context
   * @param {unknown} [self]
   * @param {unknown[]} args
   */
  traceSync(action, context = {}, self, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(action, self, args);
    return this.#trace(context, () => (context.result = Reflect.apply(action, self, args)));
  }

  /**
   * @param {Function} action
   * @param {Context} context
   * @param {unknown} [self]
   * @param {unknown[]} args
   */
  tracePromise(action, context = {}, self, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(action, self, args);
    /** @param {unknown} result */
    const fulfil = (result) => {
      context.result = result;
      return this.#resume(context, () => result);
    };
    /** @param {unknown} error */
    const reject = (error) => {
      this.#fail(context, error);
      return this.#resume(context, () => Promise.reject(error));
    };
    return this.#trace(context, () =>
      Promise.resolve(Reflect.apply(action, self, args)).then(fulfil, reject),
    );
  }

  /**
   * @param {Function} action
   * @param {number} position of the callback in `args`
   * @param {Context} context
   * @param {unknown} [self]
   * @param {any[]} args
   */
  traceCallback(action, position = -1, context = {}, self, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(action, self, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    /** @type {(receiver: unknown, results: unknown[]) => unknown} */
    const finish = (receiver, results) => {
      if (results[0]) this.#fail(context, results[0]);
      else context.result = results[1];
      return this.#resume(context, () => Reflect.apply(callback, receiver, results));
    };
    /**
     * @this {unknown}
     * @param {unknown[]} results
     */
    function traced(...results) {
      return finish(this, results);
    }
    args.splice(position, 1, traced);
    return this.#trace(context, () => Reflect.apply(action, self, args));
  }
}

Object.assign(Channel.prototype, missingFunctions('Channel', ['withStoreScope']));

require('../util/own_channels').source.channel = channel;

module.exports = {
  ...missingFunctions('diagnostics_channel', ['BoundedChannel', 'boundedChannel']),
  Channel,
  channel,
  /** @param {string | symbol} name */
  hasSubscribers: (name) => channels.get(name)?.deref()?.hasSubscribers ?? false,
  /** @type {(name: string | symbol, subscriber: Function) => void} */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @type {(name: string | symbol, subscriber: Function) => boolean} */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  /** @param {unknown} source */
  tracingChannel: (source) => new TracingChannel(source),
};
