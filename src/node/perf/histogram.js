'use strict';
// Histograms that round as HdrHistogram does, so that their figures are those of Node.

const { now, startHiddenTimer } = require('../../agent/agent_binding');
const { invalidArgType, missingFunctions, outOfRange } = require('../../agent/errors');
const { validateInteger, validateNumber, validateObject } = require('../../agent/validate');

const NANOSECONDS_PER_MS = 1e6;
const LARGEST = 2n ** 63n - 1n;
const MISSING = `burnRate ccdf cdf cliffsD cohensD countAt export ksTest linearBuckets logBuckets
  mannWhitneyTest meanCI percentileCI percentilesAt qrde recordCorrected subtract welchTest`;

/** @param {number} value at least 1 */
const highestBit = (value) => value.toString(2).split('.')[0].length - 1;

class Histogram {
  /** @type {Map<number, number>} For each bucket, by its lowest value. */
  #counts = new Map();
  #exceeds = 0;
  #highest;
  #lowestBit;
  #keptBits;
  /** @type {number | undefined} */
  #lastTime;

  /**
   * @param {number} lowest the smallest value that is told from 0
   * @param {number} highest
   * @param {number} figures how many decimal digits of a value are kept
   */
  constructor(lowest, highest, figures) {
    this.#highest = highest;
    this.#lowestBit = highestBit(lowest);
    this.#keptBits = Math.ceil(figures * Math.log2(10));
  }

  /** @param {number} value */
  #widthAt(value) {
    return 2 ** Math.max(highestBit(value) - this.#keptBits, this.#lowestBit);
  }

  /**
   * @param {number} value
   * @param {number} times
   */
  #count(value, times) {
    if (value > this.#highest) return void (this.#exceeds += times);
    const bucket = value - (value % this.#widthAt(value));
    this.#counts.set(bucket, (this.#counts.get(bucket) ?? 0) + times);
  }

  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    else if (value < 1n || value > LARGEST) throw outOfRange('val', '>= 1', value);
    this.#count(Number(value), 1);
  }

  /** Records the nanoseconds since the last call. */
  recordDelta() {
    const time = now();
    if (this.#lastTime !== undefined)
      this.record(Math.ceil((time - this.#lastTime) * NANOSECONDS_PER_MS) || 1);
    this.#lastTime = time;
  }

  /** @param {Histogram} other */
  add(other) {
    if (!(#counts in Object(other))) throw invalidArgType('other', 'RecordableHistogram', other);
    this.#exceeds += other.#exceeds;
    for (const [bucket, times] of [...other.#counts]) this.#count(bucket, times);
  }

  reset() {
    this.#counts.clear();
    this.#exceeds = 0;
    this.#lastTime = undefined;
  }

  /** @param {(middle: number) => number} term */
  #sum(term) {
    let sum = 0;
    for (const [bucket, times] of this.#counts)
      sum += term(bucket + Math.floor(this.#widthAt(bucket) / 2)) * times;
    return sum;
  }

  #sorted() {
    return [...this.#counts].sort(([a], [b]) => a - b);
  }

  get count() {
    return this.#sum(() => 1);
  }

  get exceeds() {
    return this.#exceeds;
  }

  /** Without values it is the largest 64-bit integer, as in Node. */
  get min() {
    return this.#sorted()[0]?.[0] ?? Number(LARGEST);
  }

  get max() {
    return this.percentile(100);
  }

  get mean() {
    return this.#sum((value) => value) / this.count;
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#sum((value) => (value - mean) ** 2) / this.count);
  }

  /** @param {number} percent */
  percentile(percent) {
    validateNumber(percent, 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    let rank = Math.round((percent / 100) * this.count);
    for (const [bucket, times] of this.#sorted()) {
      rank -= times;
      if (rank <= 0) return bucket + this.#widthAt(bucket) - 1;
    }
    return 0;
  }

  /** Each step halves what is left: 0, 50, 75, 87.5 and so on. */
  get percentiles() {
    const { count } = this;
    const steps = new Map();
    let [left, seen, last] = [100, 0, 0];
    for (const [bucket, times] of this.#sorted()) {
      seen += times;
      last = bucket;
      while (100 - left <= (100 * seen) / count) {
        steps.set(100 - left, bucket);
        left /= 2;
        if (seen === count) break;
      }
    }
    return steps.set(100, last);
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get minBigInt() {
    return this.#counts.size > 0 ? BigInt(this.min) : LARGEST;
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  /** @param {number} percent */
  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    const percentiles = Object.fromEntries(this.percentiles);
    return { count, min, max, mean, exceeds, stddev, percentiles };
  }
}
Object.assign(Histogram.prototype, missingFunctions('histogram', MISSING.split(/\s+/)));

/** Records the time between the runs of a timer that does not hold the loop. */
class DelayHistogram extends Histogram {
  #resolution;
  /** @type {(() => void) | undefined} A timer cannot be cleared, but ends once it is not this. */
  #tick;

  /** @param {number} resolution */
  constructor(resolution) {
    super(1000, Infinity, 3);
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

/** @param {{lowest?: number | bigint, highest?: number | bigint, figures?: number}} [options] */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest !== 'bigint') validateInteger(lowest, 'options.lowest', 1);
  if (typeof highest !== 'bigint') validateInteger(highest, 'options.highest');
  if (highest < 2 * Number(lowest))
    throw outOfRange('options.highest', `>= ${2 * Number(lowest)}`, highest);
  validateInteger(figures, 'options.figures', 1, 5);
  return new Histogram(Number(lowest), Number(highest), figures);
}

/** @param {{resolution?: number}} [options] */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new DelayHistogram(resolution);
}

module.exports = { Histogram, createHistogram, monitorEventLoopDelay };
