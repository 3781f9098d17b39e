'use strict';
// What ICU has data for, and the choice of a locale from those that a program asks for.

const collators = require('./collator_binding');
const dates = require('./date_binding');
const binding = require('./locale_binding');
const numbers = require('./number_binding');
const { createCache } = require('./options');
const { baseName, parseTag, withKeywords } = require('./tags');

/** @typedef {keyof LOCALE_LISTS} Service */

const LOCALE_LISTS = {
  general: binding.locales,
  collation: collators.locales,
  plurals: binding.pluralLocales,
};
const HOUR_CYCLES = ['h11', 'h12', 'h23', 'h24'];
const CASE_ORDERS = ['upper', 'lower', 'false'];
const UNITS = `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon
  gigabit gigabyte gram hectare hour inch kilobit kilobyte kilogram kilometer liter megabit
  megabyte meter microsecond mile mile-scandinavian milliliter millimeter millisecond minute month
  nanosecond ounce percent petabyte pound second stone terabit terabyte week yard year`.split(
  /\s+/,
);

/**
 * @param {string} tag
 * @param {boolean} commonOnly
 */
function calendarsOf(tag, commonOnly) {
  return dates.calendars(tag, commonOnly).map((name) => binding.keywordValue('ca', name));
}

/** @param {string[]} names ICU's own */
function collationsAmong(names) {
  const collations = names.map((name) => binding.keywordValue('co', name));
  return collations.filter((name) => name && !/^(standard|search|private-.*)$/.test(name)).sort();
}

/** @param {string} name */
function isNumberingSystem(name) {
  return numbers.numberingSystem(`und-u-nu-${name}`) === name;
}

/** @type {Record<string, (value: string, locale: string) => boolean>} */
const SUPPORTS_KEYWORD = {
  ca: (value, locale) => calendarsOf(locale, false).includes(value),
  co: (value, locale) => collationsAmong(collators.collations(locale)).includes(value),
  hc: (value) => HOUR_CYCLES.includes(value),
  kf: (value) => CASE_ORDERS.includes(value),
  kn: (value) => value === 'true' || value === 'false',
  nu: isNumberingSystem,
};

/** @type {ReturnType<typeof createCache<Set<string>>>} */
const localeSets = createCache();

/**
 * ICU's names. Where it has `zh_Hans_CN`, `zh_CN` is supported too.
 * @param {Service} service
 */
function localesFor(service) {
  return localeSets(service, () => {
    const names = LOCALE_LISTS[service]().join(' ');
    return new Set(`${names} ${names.replace(/_[A-Z][a-z]{3}_/g, '_')}`.split(' '));
  });
}

/**
 * The longest prefix of a tag that is supported.
 * @param {Service} service
 * @param {string} tag
 */
function supportedPrefix(service, tag) {
  const locales = localesFor(service);
  for (const subtags = baseName(parseTag(tag)).split('-'); subtags.length > 0; subtags.pop()) {
    if (locales.has(subtags.join('_'))) return subtags.join('-');
  }
  return undefined;
}

function defaultLocale() {
  const tag = binding.defaultTag();
  return /^(und|c)\b|posix/.test(tag) ? 'en-US' : baseName(parseTag(tag));
}

/**
 * @typedef {object} Choice
 * @property {string} base the locale, with no keyword
 * @property {string} locale with the keywords that were asked for in the tag, and hold
 * @property {string} tag with all the keywords that hold
 * @property {Record<string, string | undefined>} keywords
 */

/** @type {ReturnType<typeof createCache<Choice>>} */
const choices = createCache();

/**
 * @param {Service} service
 * @param {string[]} requested canonical tags, the best first
 * @param {Record<string, string | undefined>} [options] for each keyword that matters, the value
 *   of the option that overrides it
 */
function chooseLocale(service, requested, options = {}) {
  return choices(`${service} ${requested} ${Object.entries(options)}`, () => {
    const match = requested.find((tag) => supportedPrefix(service, tag));
    const base = (match && supportedPrefix(service, match)) ?? defaultLocale();
    const inTag = parseTag(match ?? base).keywords;
    /** @type {Choice['keywords'][]} */
    const [keywords, shown] = [{}, {}];
    for (const [key, option] of Object.entries(options)) {
      const asked = inTag.get(key) === '' ? 'true' : inTag.get(key);
      const given = option && (binding.keywordValue(key, option) ?? option);
      keywords[key] = [given, asked].find((value) => value && SUPPORTS_KEYWORD[key](value, base));
      if (keywords[key] === asked) shown[key] = asked;
    }
    return { base, locale: withKeywords(base, shown), tag: withKeywords(base, keywords), keywords };
  });
}

/** @type {Record<string, () => string[]>} */
const VALUE_LISTS = {
  calendar: () => calendarsOf('und', false),
  collation: () => collationsAmong(collators.allCollations()),
  currency: () => numbers.currencies(),
  numberingSystem: () => numbers.numberingSystems().filter(isNumberingSystem),
  timeZone: () => dates.zones('', true),
  unit: () => UNITS,
};

/** @param {unknown} key */
function supportedValuesOf(key) {
  const name = `${key}`;
  if (!Object.hasOwn(VALUE_LISTS, name)) throw new RangeError(`Invalid key : ${name}`);
  return [...new Set(VALUE_LISTS[name]())].sort();
}

module.exports = {
  CASE_ORDERS,
  HOUR_CYCLES,
  UNITS,
  calendarsOf,
  chooseLocale,
  collationsAmong,
  defaultLocale,
  supportedPrefix,
  supportedValuesOf,
};
