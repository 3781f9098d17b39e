'use strict';
// Reading options as ECMA-402 says, with V8's messages; and what the classes of Intl share.

/** @typedef {Record<string, any>} Options */

const NO_OPTIONS = Object.freeze(Object.create(null));
const WIDTHS = ['long', 'short', 'narrow'];

/** The values of a binding's `Form`. */
const TEXT = 0;
const PARTS = 1;
const RANGE_PARTS = 2;

class OptionReader {
  /**
   * @param {string} owner such as `Intl.Collator`
   * @param {unknown} options
   * @param {boolean} [objectsOnly] the older classes take any value but null
   */
  constructor(owner, options, objectsOnly = false) {
    if (objectsOnly && options !== undefined && Object(options) !== options) {
      throw new TypeError('invalid_argument');
    }
    if (options === null) throw new TypeError(`${owner} called on null or undefined`);
    this.owner = owner;
    /** @type {Options} */
    this.options = options === undefined ? NO_OPTIONS : Object(options);
  }

  /** @param {string} name */
  string(name) {
    const value = this.options[name];
    return value === undefined ? undefined : `${value}`;
  }

  /** @param {string} name */
  boolean(name) {
    const value = this.options[name];
    return value === undefined ? undefined : Boolean(value);
  }

  /**
   * @param {string} name
   * @param {string[]} choices
   */
  optionalChoice(name, choices) {
    const value = this.string(name);
    if (value === undefined || choices.includes(value)) return value;
    throw this.outOfRange(name, value);
  }

  /**
   * @param {string} name
   * @param {string[]} choices the default first
   */
  choice(name, choices) {
    return this.optionalChoice(name, choices) ?? choices[0];
  }

  /**
   * A value for a keyword of a language tag.
   * @param {string} name
   */
  keyword(name) {
    const value = this.string(name);
    if (value === undefined || isKeywordValue(value)) return value?.toLowerCase();
    throw new RangeError(`Invalid ${name} : ${value}`);
  }

  /** Both matchers find the longest supported prefix of a tag. */
  matcher() {
    this.choice('localeMatcher', ['best fit', 'lookup']);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  outOfRange(name, value) {
    return new RangeError(`Value ${value} out of range for ${this.owner} options property ${name}`);
  }
}

/** @param {string} value */
function isKeywordValue(value) {
  return /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(value);
}

/**
 * @param {string} name
 * @param {any} value
 * @param {number} low
 * @param {number} high
 */
function integerOption(name, value, low, high) {
  if (value === undefined) return undefined;
  const number = +value;
  if (number >= low && number <= high) return Math.floor(number);
  throw new RangeError(`${name} value is out of range.`);
}

/**
 * A copy for `resolvedOptions()`, without what is undefined.
 * @param {Options} settings
 */
function resolved(settings) {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/**
 * Keeps what is slow to make, up to a number that bounds the memory.
 * @template T
 * @returns {(key: string, make: () => T) => T}
 */
function createCache() {
  const MOST_ENTRIES = 64;
  /** @type {Map<string, T>} */
  const entries = new Map();
  return (key, make) => {
    let value = entries.get(key);
    if (value !== undefined) return value;
    if (entries.size === MOST_ENTRIES) entries.clear();
    entries.set(key, (value = make()));
    return value;
  };
}

module.exports = {
  OptionReader,
  PARTS,
  RANGE_PARTS,
  TEXT,
  WIDTHS,
  createCache,
  integerOption,
  isKeywordValue,
  resolved,
};
