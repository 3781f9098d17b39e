'use strict';

const { chooseLocale } = require('./available');
const { OptionReader } = require('./options');
const { getCanonicalLocales } = require('./tags');
const binding = require('./text_binding');

const GRANULARITIES = ['grapheme', 'word', 'sentence'];

/** @typedef {{input: string, ends: number[], byWord: boolean}} Split see `segmentEnds` */

// Each of `ends` holds two things.
const indexOf = (/** @type {number} */ end) => end >>> 1;
const isWordLike = (/** @type {number} */ end) => end % 2 === 1;

/**
 * @param {Split} split
 * @param {number} place
 */
function segmentAt({ input, ends, byWord }, place) {
  const index = place === 0 ? 0 : indexOf(ends[place - 1]);
  const segment = input.slice(index, indexOf(ends[place]));
  if (!byWord) return { segment, index, input };
  return { segment, index, input, isWordLike: isWordLike(ends[place]) };
}

class SegmentIterator extends Iterator {
  #split;
  #place = 0;

  /** @param {Split} split */
  constructor(split) {
    super();
    this.#split = split;
  }

  /** @returns {IteratorResult<object, undefined>} */
  next() {
    if (this.#place === this.#split.ends.length) return { value: undefined, done: true };
    return { value: segmentAt(this.#split, this.#place++), done: false };
  }
}

class Segments {
  #split;

  /** @param {Split} split */
  constructor(split) {
    this.#split = split;
  }

  /** @param {any} position */
  containing(position) {
    const { input, ends } = this.#split;
    const index = Math.trunc(+position) || 0;
    if (index < 0 || index >= input.length) return undefined;
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (indexOf(ends[middle]) > index) high = middle;
      else low = middle + 1;
    }
    return segmentAt(this.#split, low);
  }

  [Symbol.iterator]() {
    return new SegmentIterator(this.#split);
  }
}

// Programs cannot make these two.
Reflect.deleteProperty(Segments.prototype, 'constructor');
Reflect.deleteProperty(SegmentIterator.prototype, 'constructor');
Object.defineProperty(SegmentIterator.prototype, Symbol.toStringTag, {
  value: 'Segmenter String Iterator',
  configurable: true,
});

class Segmenter {
  #settings;
  #segmenter;

  /**
   * @param {unknown} [locales]
   * @param {unknown} [options]
   */
  constructor(locales = undefined, options = undefined) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.Segmenter', options, true);
    read.matcher();
    const { locale } = chooseLocale('general', requested);
    const granularity = read.choice('granularity', GRANULARITIES);
    this.#settings = { locale, granularity };
    this.#segmenter = binding.openSegmenter(locale, GRANULARITIES.indexOf(granularity));
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /** @param {unknown} text */
  segment(text) {
    const input = `${text}`;
    const ends = binding.segmentEnds(this.#segmenter, input);
    return new Segments({ input, ends, byWord: this.#settings.granularity === 'word' });
  }
}

module.exports = { Segmenter };
