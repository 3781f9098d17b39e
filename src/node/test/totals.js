'use strict';
// The counts at the end of a report.

const { now } = require('../../agent/agent_binding');
const { isCancellation } = require('./failure');

/** @typedef {{type: string, data: any}} TestEvent One of Node's, such as 'test:pass'. */

/** In milliseconds, to the nanosecond. @param {number} start */
const timeSince = (start) => Number((now() - start).toFixed(6));

class Totals {
  #counts = {
    tests: 0,
    failed: 0,
    passed: 0,
    cancelled: 0,
    skipped: 0,
    todo: 0,
    topLevel: 0,
    suites: 0,
  };
  success = true;

  get topLevel() {
    return this.#counts.topLevel;
  }

  /** @param {any} result the data of a 'test:pass' or a 'test:fail' */
  add({ nesting, skip, todo, details: { type, error } }) {
    const counts = this.#counts;
    if (nesting === 0) counts.topLevel++;
    if (error && !todo) this.success = false;
    counts[type === 'suite' ? 'suites' : 'tests']++;
    if (type === 'suite') return;
    if (skip) counts.skipped++;
    else if (todo) counts.todo++;
    else counts[!error ? 'passed' : isCancellation(error) ? 'cancelled' : 'failed']++;
  }

  lines() {
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = this.#counts;
    const shown = { tests, suites, pass, fail, cancelled, skipped, todo };
    return Object.entries(shown).map(([name, count]) => `${name} ${count}`);
  }

  /**
   * @param {number} duration
   * @param {string} [file]
   * @returns {TestEvent}
   */
  summary(duration, file) {
    const data = { success: this.success, counts: this.#counts, duration_ms: duration, file };
    return { type: 'test:summary', data };
  }

  /**
   * @param {number} duration
   * @returns {TestEvent[]}
   */
  lastEvents(duration) {
    const notes = [...this.lines(), `duration_ms ${duration}`].map((message) => ({
      type: 'test:diagnostic',
      data: { nesting: 0, message, level: 'info' },
    }));
    const plan = { type: 'test:plan', data: { nesting: 0, count: this.topLevel } };
    return [plan, ...notes, this.summary(duration)];
  }
}

module.exports = { Totals, timeSince };
