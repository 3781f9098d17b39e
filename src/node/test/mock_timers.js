'use strict';
// Timers and a date that move only when a test says so.

const { abortError, codedError, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');
const { AbortController, AbortSignal } = require('../../web/events/events_binding');
const { DOMException } = require('../../web/dom_exception');
const timers = require('../modules/timers');
const promises = require('../modules/timers/promises');
const { LONGEST_DELAY } = require('./options');

/** @typedef {{ signal?: AbortSignal }} Options */
/** @typedef {{ timer: MockTimer, id: number, due: number, period?: number, run(): void }} Entry */

/** An immediate is due before any timeout. */
const IMMEDIATE_DELAY = -1;

/** @param {string} reason */
const invalidState = (reason) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);

/** @param {number} time */
function validateTime(time) {
  validate.validateNumber(time, 'time');
  if (!(time >= 0)) throw invalidArgValue('time', time, 'must be a positive integer');
}

class MockTimer {
  #cancel;

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.#cancel = cancel;
  }

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  refresh() {
    return this;
  }

  close() {
    this.#cancel();
    return this;
  }

  [Symbol.dispose]() {
    this.#cancel();
  }
}

/** @param {() => number} now */
function dateWith(now) {
  const RealDate = Date;
  const own = { now, isMock: true };
  return new Proxy(RealDate, {
    apply: () => String(new RealDate(now())),
    construct: (_, values, newTarget) =>
      Reflect.construct(RealDate, values.length > 0 ? values : [now()], newTarget),
    get: (_, key) => Reflect.get(Object.hasOwn(own, key) ? own : RealDate, key),
  });
}

class MockTimers {
  #now = 0;
  #lastId = 0;
  /** @type {Entry[]} the next one last */
  #entries = [];
  /** @type {(() => void)[] | undefined} only while enabled */
  #restorers;

  /** @param {Entry} entry */
  #insert(entry) {
    const before = this.#entries.findLastIndex(
      ({ due, id }) => (due - entry.due || id - entry.id) > 0,
    );
    this.#entries.splice(before + 1, 0, entry);
  }

  /** @param {unknown} timer */
  #clear = (timer) => {
    const index = this.#entries.findLastIndex((entry) => entry.timer === timer);
    if (index >= 0) this.#entries.splice(index, 1);
  };

  /** @type {(callback: Function, delay: unknown, values: unknown[], repeats?: boolean) => MockTimer} */
  #schedule(callback, delay, values, repeats) {
    const wait = Number(delay) > LONGEST_DELAY ? 1 : Number(delay) || 0;
    /** @type {MockTimer} */
    const timer = new MockTimer(() => this.#clear(timer));
    const period = repeats ? Math.max(wait, 1) : undefined;
    const run = () => callback(...values);
    this.#insert({ timer, id: ++this.#lastId, due: this.#now + wait, period, run });
    return timer;
  }

  /** @type {(delay: unknown, value?: unknown, options?: Options) => Promise<unknown>} */
  #sleep(delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      validate.validateAbortSignal(signal, 'options.signal');
      if (signal?.aborted) throw abortError(signal);
      const abort = () => {
        this.#clear(timer);
        reject(abortError(signal));
      };
      const wake = () => {
        signal?.removeEventListener('abort', abort);
        resolve(value);
      };
      const timer = this.#schedule(wake, delay, []);
      signal?.addEventListener('abort', abort);
    });
  }

  /** @type {(delay: unknown, value?: unknown, options?: Options) => AsyncGenerator} */
  async *#repeat(delay, value, { signal } = {}) {
    validate.validateAbortSignal(signal, 'options.signal');
    let owed = 0;
    let wake = () => {};
    const abort = () => wake();
    const timer = this.#schedule(() => (owed++, wake()), delay, [], true);
    signal?.addEventListener('abort', abort);
    try {
      while (!signal?.aborted) {
        if (owed === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
        for (; owed > 0; owed--) yield value;
      }
      throw abortError(signal);
    } finally {
      this.#clear(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** @param {number} delay */
  #timeoutSignal(delay) {
    validate.validateUint32(delay, 'delay');
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    this.#schedule(() => controller.abort(reason), delay, []);
    return controller.signal;
  }

  /** @returns {Record<string, [owner: object, name: string, replacement: Function][]>} */
  #replacements() {
    /** @type {(kind: string, set: (callback: Function, ...rest: any[]) => unknown, promised: (...given: any[]) => unknown) => any} */
    const family = (kind, set, promised) => {
      Object.assign(set, { [Symbol.for('nodejs.util.promisify.custom')]: promised });
      const pairs = [globalThis, timers].flatMap((owner) => [
        [owner, `set${kind}`, set],
        [owner, `clear${kind}`, this.#clear],
      ]);
      return [...pairs, [promises, `set${kind}`, promised]];
    };
    /** @type {(delay: number, options?: Options) => unknown} */
    const wait = (delay, options) => this.#sleep(delay, undefined, options);
    return {
      setTimeout: family(
        'Timeout',
        (callback, delay, ...values) => this.#schedule(callback, delay, values),
        this.#sleep.bind(this),
      ),
      setInterval: family(
        'Interval',
        (callback, delay, ...values) => this.#schedule(callback, delay, values, true),
        this.#repeat.bind(this),
      ),
      setImmediate: family(
        'Immediate',
        (callback, ...values) => this.#schedule(callback, IMMEDIATE_DELAY, values),
        this.#sleep.bind(this, IMMEDIATE_DELAY),
      ),
      Date: [[globalThis, 'Date', dateWith(() => this.#now)]],
      'scheduler.wait': [[promises.scheduler, 'wait', wait]],
      'AbortSignal.timeout': [[AbortSignal, 'timeout', this.#timeoutSignal.bind(this)]],
    };
  }

  #requireEnabled() {
    if (this.#restorers) return;
    throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  /** @param {{ apis?: string[], now?: number | Date }} options */
  enable(options = {}) {
    if (this.#restorers) throw invalidState('MockTimers is already enabled!');
    const replacements = this.#replacements();
    const { apis = Object.keys(replacements), now = 0 } = options;
    validate.validateArray(apis, 'options.apis');
    for (const api of apis) {
      if (Object.hasOwn(replacements, api)) continue;
      throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    const time = now instanceof Date ? now.getTime() : now;
    validateTime(time);
    this.#now = time;
    this.#restorers = [...new Set(apis)]
      .flatMap((api) => replacements[api])
      .map(([owner, name, value]) => {
        const real = Object.getOwnPropertyDescriptor(owner, name);
        Object.defineProperty(owner, name, { value, writable: true, configurable: true });
        return () =>
          real ? Object.defineProperty(owner, name, real) : Reflect.deleteProperty(owner, name);
      });
  }

  tick(time = 1) {
    this.#requireEnabled();
    validateTime(time);
    this.#now += time;
    for (let entry; (entry = this.#entries.at(-1)) && entry.due <= this.#now;) {
      this.#entries.pop();
      if (entry.period) this.#insert({ ...entry, due: entry.due + entry.period });
      entry.run();
    }
  }

  runAll() {
    this.#requireEnabled();
    if (this.#entries.length > 0) this.tick(Math.max(this.#entries[0].due - this.#now, 0));
  }

  setTime(time = 0) {
    validateTime(time);
    this.#requireEnabled();
    this.#now = time;
  }

  reset() {
    for (const restore of this.#restorers ?? []) restore();
    this.#restorers = undefined;
    this.#entries = [];
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
