'use strict';
// The options that say how a number is rounded, for NumberFormat and PluralRules.

const { integerOption } = require('./options');

const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];
const NOTATIONS = ['standard', 'scientific', 'engineering', 'compact'];

/** With ICU's names for them. @type {Record<string, string>} */
const ROUNDING_MODES = {
  halfExpand: 'half-up',
  halfTrunc: 'half-down',
  halfCeil: 'half-ceiling',
  halfFloor: 'half-floor',
  halfEven: 'half-even',
  expand: 'up',
  trunc: 'down',
  ceil: 'ceiling',
  floor: 'floor',
};

/** @typedef {[least: number, most: number]} Digits */

/**
 * @param {unknown[]} given
 * @param {Digits} defaults
 * @returns {Digits}
 */
function fractionDigits(given, defaults) {
  const most = integerOption('maximumFractionDigits', given[1], 0, 100);
  const least =
    integerOption('minimumFractionDigits', given[0], 0, 100) ?? Math.min(defaults[0], most ?? 100);
  if (most !== undefined && least > most) {
    throw new RangeError('maximumFractionDigits value is out of range.');
  }
  return [least, most ?? Math.max(defaults[1], least)];
}

/**
 * @param {unknown[]} given
 * @returns {Digits}
 */
function significantDigits(given) {
  const least = integerOption('minimumSignificantDigits', given[0], 1, 21) ?? 1;
  return [least, integerOption('maximumSignificantDigits', given[1], least, 21) ?? 21];
}

/**
 * @param {Digits | undefined} fraction
 * @param {Digits | undefined} significant
 * @param {number} increment
 * @param {string} priority
 */
function precisionSkeleton(fraction, significant, increment, priority) {
  /** @type {(symbol: string, digits: Digits) => string} */
  const repeat = (symbol, [least, most]) => symbol.repeat(least).padEnd(most, '#');
  if (!fraction) return repeat('@', /** @type {Digits} */ (significant));
  if (increment > 1) {
    const digits = `${increment}`.padStart(fraction[1] + 1, '0');
    const point = digits.length - fraction[1];
    return `precision-increment/${digits.slice(0, point)}.${digits.slice(point)}`.replace(
      /\.$/,
      '',
    );
  }
  const places = `.${repeat('0', fraction)}`;
  if (!significant) return places;
  return `${places}/${repeat('@', significant)}${priority === 'morePrecision' ? 'r' : 's'}`;
}

/**
 * @param {import('./options').OptionReader} read
 * @param {Digits} defaults of the fraction
 * @param {string} notation
 */
function readDigits(read, defaults, notation) {
  const { options } = read;
  const integer = integerOption('minimumIntegerDigits', options.minimumIntegerDigits, 1, 21) ?? 1;
  const givenFraction = [options.minimumFractionDigits, options.maximumFractionDigits];
  const givenSignificant = [options.minimumSignificantDigits, options.maximumSignificantDigits];
  const increment = integerOption('roundingIncrement', options.roundingIncrement, 1, 5000) ?? 1;
  if (!INCREMENTS.includes(increment)) {
    throw new RangeError('roundingIncrement value is out of range.');
  }
  const mode = read.choice('roundingMode', Object.keys(ROUNDING_MODES));
  let priority = read.choice('roundingPriority', ['auto', 'morePrecision', 'lessPrecision']);
  const zeros = read.choice('trailingZeroDisplay', ['auto', 'stripIfInteger']);

  const isGiven = (/** @type {unknown} */ value) => value !== undefined;
  /** @type {(Digits | undefined)[]} */
  let [fraction, significant] = [];
  if (priority !== 'auto' || givenSignificant.some(isGiven)) {
    significant = significantDigits(givenSignificant);
  }
  if (
    priority === 'auto' &&
    !significant &&
    notation === 'compact' &&
    !givenFraction.some(isGiven)
  ) {
    [fraction, significant, priority] = [[0, 0], [1, 2], 'morePrecision'];
  } else if (priority !== 'auto' || !significant) {
    fraction = fractionDigits(givenFraction, increment > 1 ? [defaults[0], defaults[0]] : defaults);
  }
  if (increment > 1 && significant) throw new TypeError('RoundingType is not fractionDigits');
  if (increment > 1 && fraction?.[0] !== fraction?.[1]) {
    throw new RangeError('maximumFractionDigits value is out of range.');
  }

  const precision = precisionSkeleton(fraction, significant, increment, priority);
  return {
    skeleton:
      `${precision}${zeros === 'auto' ? '' : '/w'} rounding-mode-${ROUNDING_MODES[mode]} ` +
      `integer-width/*${'0'.repeat(integer)}`,
    counts: {
      minimumIntegerDigits: integer,
      minimumFractionDigits: fraction?.[0],
      maximumFractionDigits: fraction?.[1],
      minimumSignificantDigits: significant?.[0],
      maximumSignificantDigits: significant?.[1],
    },
    rounding: {
      roundingIncrement: increment,
      roundingMode: mode,
      roundingPriority: priority,
      trailingZeroDisplay: zeros,
    },
  };
}

/**
 * @param {string} notation
 * @param {string} compactDisplay
 */
function notationSkeleton(notation, compactDisplay) {
  if (notation === 'compact') return `compact-${compactDisplay}`;
  return notation === 'standard' ? '' : notation;
}

module.exports = { NOTATIONS, notationSkeleton, readDigits };
