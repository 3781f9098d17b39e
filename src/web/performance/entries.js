'use strict';

const { now } = require('../../agent/agent_binding');
const { codedError, illegalConstructor } = require('../../agent/errors');
const { validateNumber } = require('../../agent/validate');

/** Only who has this can make an entry. */
const permit = Symbol('permit');

/**
 * @typedef {object} Facts
 * @property {string} name
 * @property {string} entryType
 * @property {number} startTime
 * @property {number} duration
 * @property {unknown} detail
 */

/**
 * @param {any} time
 * @param {string} name
 * @returns {number}
 */
function checkedTime(time, name) {
  validateNumber(time, name);
  if (time >= 0) return time;
  throw codedError(
    TypeError,
    'ERR_PERFORMANCE_INVALID_TIMESTAMP',
    `${time} is not a valid timestamp`,
  );
}

/** @param {unknown} detail */
function copyOf(detail) {
  return detail === undefined || detail === null
    ? null
    : require('../messaging/structured_clone').structuredClone(detail);
}

class PerformanceEntry {
  #facts;

  /**
   * @param {symbol} key
   * @param {Facts} facts
   */
  constructor(key, facts) {
    if (key !== permit) throw illegalConstructor();
    this.#facts = facts;
  }

  get name() {
    return this.#facts.name;
  }

  get entryType() {
    return this.#facts.entryType;
  }

  get startTime() {
    return this.#facts.startTime;
  }

  get duration() {
    return this.#facts.duration;
  }

  get detail() {
    return this.#facts.detail;
  }

  toJSON() {
    return { ...this.#facts };
  }

  /**
   * @param {number} _depth
   * @param {object} options
   * @param {Function} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    return `${this.constructor.name} ${inspect(this.toJSON(), options)}`;
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{startTime?: number, detail?: unknown}} [options]
   */
  constructor(name, options) {
    const startTime = checkedTime(options?.startTime ?? now(), 'startTime');
    const detail = copyOf(options?.detail);
    super(permit, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  /** @param {PerformanceEntry[]} entries */
  constructor(entries) {
    this.#entries = entries.toSorted((a, b) => a.startTime - b.startTime);
  }

  getEntries() {
    return this.#entries.slice();
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.#entries.filter((entry) => entry.entryType === `${type}`);
  }

  /**
   * @param {string} name
   * @param {string} [type]
   */
  getEntriesByName(name, type) {
    const entries = type === undefined ? this.#entries : this.getEntriesByType(type);
    return entries.filter((entry) => entry.name === `${name}`);
  }
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserverEntryList,
  checkedTime,
  copyOf,
  permit,
};
