'use strict';
// The global `performance`. Most programs only call now(), so the rest waits for its first use.

const { now, timeOrigin, webHost } = require('../../agent/agent_binding');
const { EventTarget } = require('../events/events_binding');

const origin = timeOrigin();
const timeline = () => require('./timeline');
let isMade = false;

class Performance extends EventTarget {
  constructor() {
    if (isMade) throw require('../../agent/errors').illegalConstructor();
    super();
    isMade = true;
  }

  now() {
    return now();
  }

  get timeOrigin() {
    return origin;
  }

  /**
   * @param {string} name
   * @param {{startTime?: number, detail?: unknown}} [options]
   */
  mark(name, options) {
    return timeline().mark(name, options);
  }

  /**
   * @param {string} name
   * @param {unknown} [startOrOptions]
   * @param {string} [end]
   */
  measure(name, startOrOptions, end) {
    return timeline().measure(name, startOrOptions, end);
  }

  /** @param {string} [name] */
  clearMarks(name) {
    timeline().clear('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name) {
    timeline().clear('measure', name);
  }

  getEntries() {
    return timeline().buffered().getEntries();
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return timeline().buffered().getEntriesByType(type);
  }

  /**
   * @param {string} name
   * @param {string} [type]
   */
  getEntriesByName(name, type) {
    return timeline().buffered().getEntriesByName(name, type);
  }

  toJSON() {
    return { timeOrigin: origin };
  }

  get [Symbol.toStringTag]() {
    return 'Performance';
  }
}

Object.defineProperties(Performance.prototype, webHost.performanceMembers);

module.exports = { Performance, performance: new Performance() };
