'use strict';

const { CASE_ORDERS, HOUR_CYCLES, calendarsOf, collationsAmong } = require('./available');
const { collations } = require('./collator_binding');
const dates = require('./date_binding');
const { patternsOf } = require('./date_patterns');
const binding = require('./locale_binding');
const { numberingSystem } = require('./number_binding');
const { OptionReader, isKeywordValue } = require('./options');
const tags = require('./tags');

/** By their numbers. Sunday is both 0 and 7. */
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

const incorrect = () => new RangeError('Incorrect locale information provided');

/**
 * @param {OptionReader} read
 * @param {import('./tags').Tag} tag is changed
 */
function applyOptions(read, tag) {
  for (const kind of /** @type {const} */ (['language', 'script', 'region'])) {
    const value = read.string(kind);
    if (value === undefined) continue;
    if (!tags.isSubtag(kind, value)) throw incorrect();
    tag[kind] = value;
  }
  const variants = read.string('variants')?.split('-');
  if (variants?.some((variant) => !tags.isSubtag('variant', variant))) throw incorrect();
  tag.variants = variants ?? tag.variants;

  /** @type {(key: string, value: string | undefined) => void} */
  const set = (key, value) => {
    if (value === undefined) return;
    if (!isKeywordValue(value)) throw incorrect();
    tag.keywords.set(key, value);
  };
  set('ca', read.string('calendar'));
  set('co', read.string('collation'));
  set(
    'fw',
    read.string('firstDayOfWeek')?.replace(/^[0-7]$/, (day) => WEEKDAYS[+day]),
  );
  set('hc', read.optionalChoice('hourCycle', HOUR_CYCLES));
  set('kf', read.optionalChoice('caseFirst', CASE_ORDERS));
  set('kn', read.boolean('numeric')?.toString());
  set('nu', read.string('numberingSystem'));
}

class Locale {
  #text;
  #tag;

  /**
   * @param {any} locale
   * @param {unknown} [options]
   */
  constructor(locale, options = undefined) {
    if (typeof locale !== 'string' && Object(locale) !== locale) {
      throw new TypeError("First argument to Intl.Locale constructor can't be empty or missing");
    }
    const given = tags.tryParseTag(tags.localeTags.get(locale) ?? `${locale}`);
    const read = new OptionReader('Intl.Locale', options);
    if (!given) throw incorrect();
    applyOptions(read, given);
    this.#text = tags.canonicalTag(tags.formatTag(given));
    this.#tag = tags.parseTag(this.#text);
    tags.localeTags.set(this, this.#text);
  }

  toString() {
    return this.#text;
  }

  maximize() {
    return this.#withSubtags(binding.maximize);
  }

  minimize() {
    return this.#withSubtags((tag) => binding.minimize(binding.maximize(tag)));
  }

  /** @param {(tag: string) => string} change */
  #withSubtags(change) {
    const { language, script, region } = tags.parseTag(change(tags.baseName(this.#tag)));
    return new Locale(tags.formatTag({ ...this.#tag, language, script, region }));
  }

  get language() {
    return this.#tag.language;
  }

  get script() {
    return this.#tag.script;
  }

  get region() {
    return this.#tag.region;
  }

  get variants() {
    return this.#tag.variants.join('-') || undefined;
  }

  get baseName() {
    return tags.baseName(this.#tag);
  }

  get calendar() {
    return this.#tag.keywords.get('ca');
  }

  get caseFirst() {
    return this.#tag.keywords.get('kf');
  }

  get collation() {
    return this.#tag.keywords.get('co');
  }

  get firstDayOfWeek() {
    return this.#tag.keywords.get('fw');
  }

  get hourCycle() {
    return this.#tag.keywords.get('hc');
  }

  get numeric() {
    return this.#tag.keywords.get('kn') === '';
  }

  get numberingSystem() {
    return this.#tag.keywords.get('nu');
  }

  /**
   * The value that the tag names, or else those that are usual for it.
   * @param {string} key
   * @param {(tag: string) => unknown[]} usual
   */
  #preferred(key, usual) {
    const named = this.#tag.keywords.get(key);
    return named ? [named] : usual(this.#text);
  }

  getCalendars() {
    return this.#preferred('ca', (tag) => calendarsOf(tag, true));
  }

  getCollations() {
    return this.#preferred('co', (tag) => collationsAmong(collations(tag)));
  }

  getHourCycles() {
    return this.#preferred('hc', (tag) => [dates.hourCycle(patternsOf(tag))]);
  }

  getNumberingSystems() {
    return this.#preferred('nu', (tag) => [numberingSystem(tag)]);
  }

  getTimeZones() {
    return this.#tag.region && dates.zones(this.#tag.region, true).sort();
  }

  getTextInfo() {
    return { direction: binding.isRightToLeft(this.#text) ? 'rtl' : 'ltr' };
  }

  getWeekInfo() {
    const [first, ...isWeekend] = dates.weekOf(dates.openCalendar(this.#text, 'UTC', ''));
    const named = WEEKDAYS.lastIndexOf(this.#tag.keywords.get('fw') ?? '');
    return {
      firstDay: named > 0 ? named : first - 1 || 7,
      weekend: [1, 2, 3, 4, 5, 6, 7].filter((day) => isWeekend[day % 7]),
    };
  }
}

module.exports = { Locale };
