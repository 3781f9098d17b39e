'use strict';

const { HOUR_CYCLES, calendarsOf, chooseLocale } = require('./available');
const binding = require('./date_binding');
const patterns = require('./date_patterns');
const { numberingSystem } = require('./number_binding');
const { OptionReader, PARTS, TEXT, createCache, resolved } = require('./options');
const { getCanonicalLocales, parseTag, withKeywords } = require('./tags');
const { resolveZone } = require('./time_zones');
const { now } = require('./zone_binding');

const DATE = { chosenBy: ['weekday', 'year', 'month', 'day'], byDefault: ['year', 'month', 'day'] };
const TIME = {
  chosenBy: ['dayPeriod', 'hour', 'minute', 'second', 'fractionalSecondDigits'],
  byDefault: ['hour', 'minute', 'second'],
};

/**
 * Each function that formats dates. If its options have none of the fields `chosenBy`, it shows those
 * of `byDefault`. It throws for the style that it `refuses`.
 * @type {Record<string, {chosenBy: string[], byDefault: string[], refuses?: string}>}
 */
const OWNERS = {
  'Intl.DateTimeFormat': {
    chosenBy: [...DATE.chosenBy, ...TIME.chosenBy],
    byDefault: DATE.byDefault,
  },
  'Date.prototype.toLocaleString': {
    chosenBy: [...DATE.chosenBy, ...TIME.chosenBy],
    byDefault: [...DATE.byDefault, ...TIME.byDefault],
  },
  'Date.prototype.toLocaleDateString': { ...DATE, refuses: 'timeStyle' },
  'Date.prototype.toLocaleTimeString': { ...TIME, refuses: 'dateStyle' },
};

/** @param {OptionReader} read */
function readLayout(read) {
  const { chosenBy, byDefault, refuses } = OWNERS[read.owner];
  const fields = patterns.readFields(read);
  read.choice('formatMatcher', ['best fit', 'basic']);
  /** @type {Record<string, string | undefined>} */
  const styles = {
    dateStyle: read.optionalChoice('dateStyle', patterns.STYLES),
    timeStyle: read.optionalChoice('timeStyle', patterns.STYLES),
  };
  if (!styles.dateStyle && !styles.timeStyle) {
    if (!chosenBy.some((name) => fields[name]))
      for (const name of byDefault) fields[name] = 'numeric';
    return { fields, styles };
  }
  if (Object.values(fields).some(Boolean)) throw new TypeError('Invalid option : option');
  if (refuses && styles[refuses]) throw new TypeError(`Invalid option : ${refuses}`);
  return { fields: undefined, styles };
}

/** @param {string} hourCycle */
const isTwelveHour = (hourCycle) => hourCycle === 'h11' || hourCycle === 'h12';

/**
 * @param {string} tag
 * @param {boolean | undefined} hour12
 */
function usualHourCycle(tag, hour12) {
  const usual = binding.hourCycle(patterns.patternsOf(tag));
  if (hour12 === undefined || hour12 === isTwelveHour(usual)) return usual;
  if (!hour12) return 'h23';
  return parseTag(tag).region === 'JP' ? 'h11' : 'h12';
}

/** The furthest that a Date can be from 1970, in milliseconds. */
const MAX_TIME = 8.64e15;

/** @param {any} date */
function toTime(date) {
  const time = date === undefined ? now() : Math.trunc(+date);
  if (Math.abs(time) <= MAX_TIME) return time;
  throw new RangeError('Invalid time value');
}

/**
 * ICU puts a narrow space before AM and PM, and V8 a plain one.
 * @param {string} text
 */
const plainSpaces = (text) => text.replaceAll('\u202f', ' ');

/** @param {import('./parts').Part[]} parts */
function withPlainSpaces(parts) {
  for (const part of parts) part.value = plainSpaces(part.value);
  return parts;
}

/** @type {ReturnType<typeof createCache<object>>} */
const opened = createCache();

class DateTimeFormat {
  #choice;
  #hourCycle;
  #zone;
  #layout;
  #formatter;
  #calendar;
  #format;
  /** @type {object | undefined} */
  #rangeFormatter;

  /**
   * @param {unknown} locales
   * @param {unknown} options
   */
  constructor(locales, options, owner = 'Intl.DateTimeFormat') {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader(owner, options);
    read.matcher();
    const keywords = { ca: read.keyword('calendar'), nu: read.keyword('numberingSystem') };
    const hour12 = read.boolean('hour12');
    const hc = read.optionalChoice('hourCycle', HOUR_CYCLES);
    const choice = chooseLocale(
      'general',
      requested,
      hour12 === undefined ? { ...keywords, hc } : keywords,
    );
    const { tag } = (this.#choice = choice);
    const hourCycle = (this.#hourCycle = choice.keywords.hc ?? usualHourCycle(tag, hour12));
    const zone = (this.#zone = resolveZone(read.string('timeZone')));
    const { fields, styles } = (this.#layout = readLayout(read));

    const formatter = opened(`${tag} ${hourCycle} ${Object.values(fields ?? styles)}`, () =>
      fields
        ? patterns.openFields(tag, fields, hourCycle)
        : patterns.openStyles(tag, styles.dateStyle, styles.timeStyle, hourCycle),
    );
    const calendar = opened(`${tag} in ${zone.id} ${zone.rules}`, () =>
      binding.openCalendar(tag, zone.id, zone.rules),
    );
    this.#formatter = formatter;
    this.#calendar = calendar;
    /** @type {(date: unknown) => string} */
    this.#format = (date) =>
      plainSpaces(binding.formatDate(formatter, calendar, toTime(date), TEXT));
  }

  resolvedOptions() {
    const { locale, tag, keywords } = this.#choice;
    const { fields, styles } = this.#layout;
    const hourCycle = fields?.hour || styles.timeStyle ? this.#hourCycle : undefined;
    return resolved({
      locale,
      calendar: keywords.ca ?? calendarsOf(tag, true)[0],
      numberingSystem: numberingSystem(tag),
      timeZone: this.#zone.name,
      hourCycle,
      hour12: hourCycle && isTwelveHour(hourCycle),
      ...(fields ? patterns.fieldsOf(binding.patternOf(this.#formatter)) : styles),
    });
  }

  /** @param {unknown} date */
  formatToParts(date) {
    return withPlainSpaces(
      binding.formatDate(this.#formatter, this.#calendar, toTime(date), PARTS),
    );
  }

  get format() {
    return this.#format;
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  formatRange(start, end) {
    return this.#rangeParts(start, end)
      .map((part) => part.value)
      .join('');
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  formatRangeToParts(start, end) {
    return this.#rangeParts(start, end);
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  #rangeParts(start, end) {
    if (start === undefined || end === undefined) throw new TypeError('Invalid time value');
    const [from, to] = [toTime(start), toTime(end)];
    this.#rangeFormatter ??= binding.openRange(
      withKeywords(this.#choice.tag, { hc: this.#hourCycle }),
      binding.skeletonOf(binding.patternOf(this.#formatter)),
    );
    const parts = binding.formatRange(this.#rangeFormatter, this.#calendar, from, to);
    if (parts.some((part) => part.source !== 'shared')) return withPlainSpaces(parts);
    // The two look the same, so the range is one date.
    const single = binding.formatDate(this.#formatter, this.#calendar, from, PARTS);
    return withPlainSpaces(single).map((part) => ({ ...part, source: 'shared' }));
  }
}

module.exports = { DateTimeFormat };
