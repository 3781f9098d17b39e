'use strict';

const { validateInteger, validateNumber } = require('../../agent/validate');
const { now, startHiddenTimer } = require('../../agent/agent_binding');

const NANOSECONDS_PER_MS = 1e6;
/** Values are kept to this many digits, so that memory does not grow with their number. */
const DIGITS = 4;

class Histogram {
  /** @type {Map<number, number>} */
  #counts = new Map();
  /** @type {number | undefined} */
  #lastTime;

  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    const rounded = Number(Number(value).toPrecision(DIGITS));
    this.#counts.set(rounded, (this.#counts.get(rounded) ?? 0) + 1);
  }

  /** Records the nanoseconds since the last call. */
  recordDelta() {
    const time = now();
    if (this.#lastTime !== undefined)
      this.record(Math.ceil((time - this.#lastTime) * NANOSECONDS_PER_MS) || 1);
    this.#lastTime = time;
  }

  reset() {
    this.#counts.clear();
    this.#lastTime = undefined;
  }

  /** @param {(value: number) => number} term */
  #sum(term) {
    return [...this.#counts].reduce((sum, [value, count]) => sum + term(value) * count, 0);
  }

  get count() {
    return this.#sum(() => 1);
  }

  /** Without values it is the largest 64-bit integer, as in Node. */
  get min() {
    return Math.min(2 ** 63, ...this.#counts.keys());
  }

  get max() {
    return Math.max(0, ...this.#counts.keys());
  }

  get mean() {
    return this.#sum((value) => value) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#sum((value) => (value - mean) ** 2) / this.count);
  }

  /** No value is too large to be recorded. */
  get exceeds() {
    return 0;
  }

  /** @param {number} percent */
  percentile(percent) {
    validateNumber(percent, 'percentile', Number.MIN_VALUE, 100);
    let rank = Math.round((percent / 100) * this.count);
    for (const [value, count] of [...this.#counts].sort(([a], [b]) => a - b)) {
      rank -= count;
      if (rank <= 0) return value;
    }
    return 0;
  }

  /** Each step halves what is left: 50, 75, 87.5 and so on. */
  get percentiles() {
    const { count, max, min } = this;
    const steps = new Map(count > 0 ? [[0, min]] : []);
    for (let left = 50; left * count >= 50; left /= 2)
      steps.set(100 - left, this.percentile(100 - left));
    return steps.set(100, max);
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return {
      count,
      min,
      max,
      mean,
      exceeds,
      stddev,
      percentiles: Object.fromEntries(this.percentiles),
    };
  }
}

/** Records the time between the runs of a timer that does not hold the loop. */
class DelayHistogram extends Histogram {
  #resolution;
  /** @type {(() => void) | undefined} A timer cannot be cleared, but ends once it is not this. */
  #tick;

  /** @param {number} resolution */
  constructor(resolution) {
    super();
    this.#resolution = resolution;
  }

  enable() {
    if (this.#tick) return false;
    /** @type {number | undefined} */
    let last;
    const tick = () => {
      if (this.#tick !== tick) return;
      const time = now();
      if (last !== undefined) this.record(Math.ceil((time - last) * NANOSECONDS_PER_MS));
      last = time;
      startHiddenTimer(tick, this.#resolution);
    };
    this.#tick = tick;
    startHiddenTimer(tick, this.#resolution);
    return true;
  }

  disable() {
    const wasEnabled = this.#tick !== undefined;
    this.#tick = undefined;
    return wasEnabled;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

module.exports = { DelayHistogram, Histogram };
