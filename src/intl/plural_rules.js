'use strict';

const { chooseLocale } = require('./available');
const { NOTATIONS, notationSkeleton, readDigits } = require('./digits');
const binding = require('./number_binding');
const { readRange } = require('./number_format');
const { OptionReader, resolved } = require('./options');
const { getCanonicalLocales } = require('./tags');

const FORMS = ['zero', 'one', 'two', 'few', 'many', 'other'];

class PluralRules {
  #settings;
  #digits;
  #skeleton;
  #rules;
  #formatter;
  /** @type {object | undefined} */
  #rangeFormatter;

  /**
   * @param {unknown} [locales]
   * @param {unknown} [options]
   */
  constructor(locales = undefined, options = undefined) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.PluralRules', options);
    read.matcher();
    const type = read.choice('type', ['cardinal', 'ordinal']);
    const notation = read.choice('notation', NOTATIONS);
    const compactDisplay = read.choice('compactDisplay', ['short', 'long']);
    const { locale } = chooseLocale('plurals', requested);
    this.#settings = {
      locale,
      type,
      notation,
      compactDisplay: notation === 'compact' ? compactDisplay : undefined,
    };
    this.#digits = readDigits(read, [0, 3], notation);
    this.#skeleton = `${this.#digits.skeleton} ${notationSkeleton(notation, compactDisplay)}`;
    this.#rules = binding.openPlurals(locale, type === 'ordinal');
    this.#formatter = binding.openNumber(locale, this.#skeleton);
  }

  resolvedOptions() {
    const forms = binding.pluralForms(this.#rules);
    const pluralCategories = FORMS.filter((form) => forms.includes(form));
    const { counts, rounding } = this.#digits;
    return resolved({ ...this.#settings, ...counts, pluralCategories, ...rounding });
  }

  /** @param {any} value */
  select(value) {
    return binding.pluralOf(this.#formatter, +value, this.#rules);
  }

  /**
   * @param {unknown} start
   * @param {unknown} end
   */
  selectRange(start, end) {
    const formatter = (this.#rangeFormatter ??= binding.openRange(
      this.#settings.locale,
      this.#skeleton,
    ));
    const [from, to] = readRange(start, end, (value) => +value);
    return binding.pluralOfRange(formatter, from, to, this.#rules);
  }
}

module.exports = { PluralRules };
