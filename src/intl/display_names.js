'use strict';

const { chooseLocale } = require('./available');
const { patternsOf } = require('./date_patterns');
const binding = require('./names_binding');
const { OptionReader, WIDTHS, isKeywordValue, resolved } = require('./options');
const { baseName, canonicalTag, getCanonicalLocales, isSubtag, tryParseTag } = require('./tags');

/** ICU's names, where a tag's differ. */
const CALENDARS = new Map([
  ['gregory', 'gregorian'],
  ['ethioaa', 'ethiopic-amete-alem'],
]);

/** @typedef {{names: object, locale: string, width: number}} Source */

/**
 * For each type: the canonical form of a code, or false for a malformed one; and its name.
 * @type {Record<string, [(code: string) => string | false, (source: Source, code: string) => string | undefined]>}
 */
const TYPES = {
  language: [
    (code) => {
      const tag = tryParseTag(code);
      return tag !== undefined && baseName(tag).length === code.length && canonicalTag(code);
    },
    ({ names }, code) => binding.language(names, code),
  ],
  region: [
    (code) => isSubtag('region', code) && code.toUpperCase(),
    ({ names }, code) => binding.region(names, code),
  ],
  script: [
    (code) => isSubtag('script', code) && code[0].toUpperCase() + code.slice(1).toLowerCase(),
    ({ names }, code) => binding.script(names, code),
  ],
  currency: [
    (code) => /^[a-z]{3}$/i.test(code) && code.toUpperCase(),
    ({ locale }, code) => binding.currency(locale, code),
  ],
  calendar: [
    (code) => isKeywordValue(code) && code.toLowerCase(),
    ({ names }, code) => binding.calendar(names, CALENDARS.get(code) ?? code),
  ],
  dateTimeField: [
    (code) =>
      /^(era|year|quarter|month|weekOfYear|weekday|day|dayPeriod|hour|minute|second|timeZoneName)$/.test(
        code,
      ) && code,
    ({ locale, width }, code) => binding.dateField(patternsOf(locale), code, width),
  ],
};

class DisplayNames {
  #settings;
  #source;

  /**
   * @param {unknown} locales
   * @param {unknown} options
   */
  constructor(locales, options) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.DisplayNames', options, true);
    read.matcher();
    const { locale } = chooseLocale('general', requested);
    const style = read.choice('style', WIDTHS);
    const type = read.optionalChoice('type', Object.keys(TYPES));
    if (type === undefined) throw new TypeError('invalid_argument');
    const fallback = read.choice('fallback', ['code', 'none']);
    const display = read.choice('languageDisplay', ['dialect', 'standard']);
    const languageDisplay = type === 'language' ? display : undefined;
    this.#settings = { locale, style, type, fallback, languageDisplay };
    const names = binding.openNames(
      locale,
      style === 'long',
      display === 'dialect',
      fallback === 'code',
    );
    this.#source = { names, locale, width: WIDTHS.indexOf(style) };
  }

  resolvedOptions() {
    return resolved(this.#settings);
  }

  /** @param {unknown} given */
  of(given) {
    const { type, fallback } = this.#settings;
    const [canonicalize, nameOf] = TYPES[type];
    const code = canonicalize(`${given}`);
    if (!code) throw new RangeError('invalid_argument');
    return nameOf(this.#source, code) || (fallback === 'code' ? code : undefined);
  }
}

module.exports = { DisplayNames };
