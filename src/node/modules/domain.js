'use strict';
// A domain gets the errors of the callbacks and emitters that were made while it was active.

const { createHook, executionAsyncResource } = require('./async_hooks');
const EventEmitter = require('./events');
const process = require('./process');

/** @type {Domain[]} Those that have been entered, the active one last. */
const stack = [];

/** @param {Domain | null | undefined} domain */
function setActive(domain) {
  module.exports.active = process.domain = domain;
}

/**
 * @param {any} object
 * @param {Domain | null} domain
 */
function setDomain(object, domain) {
  const descriptor = { value: domain, writable: true, enumerable: false, configurable: true };
  Reflect.defineProperty(object, 'domain', descriptor);
}

/**
 * Sets the properties of an error that tell how it has reached its domain.
 * @param {any} error
 * @param {Domain} domain
 * @param {{domainThrown: boolean, domainEmitter?: object, domainBound?: Function}} route
 */
function mark(error, domain, route) {
  if (Object(error) !== error) return;
  setDomain(error, domain);
  for (const [key, value] of Object.entries(route)) Reflect.set(error, key, value);
}

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  enter() {
    stack.push(this);
    setActive(this);
  }

  /** Also leaves those that were entered after it. */
  exit() {
    const index = stack.lastIndexOf(this);
    if (index < 0) return;
    stack.length = index;
    setActive(stack.at(-1));
  }

  /** @param {any} member an emitter or a timer */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // Domains that hand errors to each other in a circle would never end.
    for (let above = /** @type {any} */ (this).domain; above; above = above.domain)
      if (above === member) return;
    setDomain(member, this);
    this.members.push(member);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    if (this.members.includes(member)) this.members.splice(this.members.indexOf(member), 1);
  }

  /**
   * @param {Function} action
   * @param {unknown[]} args
   */
  run(action, ...args) {
    return callWithin(this, action, this, args);
  }

  /** @param {Function} callback */
  bind(callback) {
    const domain = this;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const bound = function (...args) {
      return callWithin(domain, callback, this, args);
    };
    setDomain(bound, domain);
    return bound;
  }

  /** @param {Function} callback which is not given the first argument, the error */
  intercept(callback) {
    const domain = this;
    /** @type {(this: unknown, error: unknown, ...args: unknown[]) => unknown} */
    return function (error, ...args) {
      if (!(error instanceof Error)) return callWithin(domain, callback, this, args);
      mark(error, domain, { domainBound: callback, domainThrown: false });
      domain.emit('error', error);
    };
  }
}

/**
 * If the action throws, the domain stays active, and so gets the error.
 * @type {(domain: Domain, action: Function, self: unknown, args: unknown[]) => any}
 */
function callWithin(domain, action, self, args) {
  domain.enter();
  const result = Reflect.apply(action, self, args);
  domain.exit();
  return result;
}

/**
 * A domain's listeners run outside it.
 * @param {Domain} domain
 */
function leaveWholly(domain) {
  while (stack.at(-1) === domain) domain.exit();
}

/**
 * What a domain's listener throws goes to the domain around it.
 * @param {unknown} error
 * @returns {boolean}
 */
function offerToActive(error) {
  const domain = /** @type {Domain} */ (stack.at(-1));
  mark(error, domain, { domainThrown: true });
  leaveWholly(domain);
  if (stack.length === 0) return domain.listenerCount('error') > 0 && domain.emit('error', error);
  try {
    return domain.emit('error', error);
  } catch (next) {
    if (stack.length === 0) throw next;
    return offerToActive(next);
  }
}

process.addUncaughtExceptionCaptureCallback((/** @type {unknown} */ error) => {
  const isCaught = stack.some((each) => each.listenerCount('error') > 0) && offerToActive(error);
  stack.length = 0;
  setActive(null);
  return isCaught;
});

const currentDomain = () => /** @type {{domain?: Domain}} */ (executionAsyncResource()).domain;

createHook({
  /** @type {(id: number, type: string, trigger: number, resource: object) => void} */
  init(id, type, trigger, resource) {
    if (process.domain) setDomain(resource, process.domain);
  },
  before: () => currentDomain()?.enter(),
  after: () => currentDomain()?.exit(),
}).enable();

/** @type {any} */
const Emitter = EventEmitter;
const { init } = Emitter;
const { emit } = Emitter.prototype;

Emitter.usingDomains = true;

/** @param {unknown} options */
Emitter.init = function (options) {
  setDomain(this, this instanceof Domain ? null : (process.domain ?? null));
  return init.call(this, options);
};

/** @param {any[]} args */
Emitter.prototype.emit = function (...args) {
  const { domain } = this;
  const isUnheard = args[0] === 'error' && this.listenerCount('error') === 0;
  if (!domain || this === process) return Reflect.apply(emit, this, args);
  if (args[0] !== 'error') return callWithin(domain, emit, this, args);
  if (!isUnheard) return Reflect.apply(emit, this, args);

  const { codedError } = require('../../agent/errors');
  const error = args[1] || codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  mark(error, domain, { domainEmitter: this, domainThrown: false });
  const [entered, active] = [[...stack], process.domain];
  if (active) leaveWholly(active);
  setActive(stack.at(-1) ?? null);
  domain.emit('error', error);
  stack.splice(0, Infinity, ...entered);
  setActive(active);
  return false;
};

const create = () => new Domain();

module.exports = { _stack: stack, Domain, active: null, create, createDomain: create };
