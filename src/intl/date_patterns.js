'use strict';
// From the options of DateTimeFormat to ICU's patterns, such as `M/d/y, h:mm a`, and back.

const binding = require('./date_binding');
const { createCache, integerOption } = require('./options');

/** @typedef {Record<string, string | number | undefined>} Fields */

const STYLES = ['full', 'long', 'medium', 'short'];

/** @type {Record<string, string>} */
const HOUR_LETTERS = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };

/**
 * For each field, in the order of the options, the letters for each of its values.
 * @type {Record<string, Record<string, string>>}
 */
const FIELDS = {
  weekday: { narrow: 'EEEEE', long: 'EEEE', short: 'E' },
  era: { narrow: 'GGGGG', long: 'GGGG', short: 'G' },
  year: { '2-digit': 'yy', numeric: 'y' },
  month: { narrow: 'MMMMM', long: 'MMMM', short: 'MMM', '2-digit': 'MM', numeric: 'M' },
  day: { '2-digit': 'dd', numeric: 'd' },
  dayPeriod: { narrow: 'BBBBB', long: 'BBBB', short: 'B' },
  hour: { '2-digit': 'jj', numeric: 'j' },
  minute: { '2-digit': 'mm', numeric: 'm' },
  second: { '2-digit': 'ss', numeric: 's' },
  fractionalSecondDigits: { 3: 'SSS', 2: 'SS', 1: 'S' },
  timeZoneName: {
    long: 'zzzz',
    short: 'z',
    longOffset: 'OOOO',
    shortOffset: 'O',
    longGeneric: 'vvvv',
    shortGeneric: 'v',
  },
};

/** @param {import('./options').OptionReader} read */
function readFields(read) {
  /** @type {Fields} */
  const fields = {};
  for (const name of Object.keys(FIELDS)) {
    fields[name] =
      name === 'fractionalSecondDigits'
        ? integerOption(name, read.options[name], 1, 3)
        : read.optionalChoice(name, Object.keys(FIELDS[name]));
  }
  return fields;
}

/** @param {string} pattern */
const withoutLiterals = (pattern) => pattern.replace(/'[^']*'/g, ' ');

/**
 * The fields that a pattern shows, which may be other than those that were asked for.
 * @param {string} pattern
 */
function fieldsOf(pattern) {
  const letters = withoutLiterals(pattern)
    .replace(/[hHkK]/g, 'j')
    .replaceAll('L', 'M')
    .replaceAll('c', 'E')
    .replaceAll('b', 'B')
    .replace(/[rU]/g, 'y ');
  /** @type {Fields} */
  const fields = {};
  for (const [name, values] of Object.entries(FIELDS)) {
    const value = Object.keys(values)
      .sort((a, b) => values[b].length - values[a].length)
      .find((key) => letters.includes(values[key]));
    fields[name] = value && name === 'fractionalSecondDigits' ? Number(value) : value;
  }
  return fields;
}

/** @param {string} pattern */
function hourCycleOf(pattern) {
  const letters = withoutLiterals(pattern);
  return Object.keys(HOUR_LETTERS).find((cycle) => letters.includes(HOUR_LETTERS[cycle]));
}

/** @type {ReturnType<typeof createCache<object>>} */
const generators = createCache();

/** @param {string} tag */
function patternsOf(tag) {
  return generators(tag, () => binding.openPatterns(tag));
}

/**
 * @param {string} tag
 * @param {string} skeleton with `j` for the hour
 * @param {string} hourCycle
 */
function openSkeleton(tag, skeleton, hourCycle) {
  const hour = HOUR_LETTERS[hourCycle];
  const pattern = binding
    .patternForSkeleton(patternsOf(tag), skeleton.replaceAll('j', hour))
    .replace(/'[^']*'|[hHkK]/g, (found) => (found.length > 1 ? found : hour));
  return binding.openDate(tag, pattern);
}

/**
 * @param {string} tag
 * @param {Fields} fields
 * @param {string} hourCycle
 */
function openFields(tag, fields, hourCycle) {
  const letters = Object.entries(fields).map(([name, value]) => value && FIELDS[name][value]);
  return openSkeleton(tag, letters.join(''), hourCycle);
}

/**
 * @param {string} tag
 * @param {string | undefined} dateStyle
 * @param {string | undefined} timeStyle
 * @param {string} hourCycle
 */
function openStyles(tag, dateStyle, timeStyle, hourCycle) {
  const format = binding.openStyled(
    tag,
    STYLES.indexOf(`${dateStyle}`),
    STYLES.indexOf(`${timeStyle}`),
  );
  const pattern = binding.patternOf(format);
  if (!timeStyle || hourCycleOf(pattern) === hourCycle) return format;
  const skeleton = binding
    .skeletonOf(pattern)
    .replace(/[abB]/g, '')
    .replace(/[hHkK]/g, 'j');
  return openSkeleton(tag, skeleton, hourCycle);
}

module.exports = { STYLES, fieldsOf, openFields, openStyles, patternsOf, readFields };
