'use strict';

const { CASE_ORDERS, chooseLocale } = require('./available');
const binding = require('./collator_binding');
const { OptionReader } = require('./options');
const { getCanonicalLocales, withKeywords } = require('./tags');

/** The keywords for each sensitivity. @type {Record<string, Record<string, string>>} */
const SENSITIVITIES = {
  variant: { ks: 'level3' },
  base: { ks: 'level1' },
  accent: { ks: 'level2' },
  case: { ks: 'level1', kc: 'true' },
};

class Collator {
  #settings;
  #compare;

  /**
   * @param {unknown} locales
   * @param {unknown} options
   */
  constructor(locales, options, owner = 'Intl.Collator') {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader(owner, options);
    const usage = read.choice('usage', ['sort', 'search']);
    read.matcher();
    const { locale, tag, keywords } = chooseLocale('collation', requested, {
      co: read.keyword('collation'),
      kn: read.boolean('numeric')?.toString(),
      kf: read.optionalChoice('caseFirst', CASE_ORDERS),
    });
    const sensitivity = read.choice('sensitivity', Object.keys(SENSITIVITIES));
    const ignore = read.boolean('ignorePunctuation');
    const collator = binding.openCollator(
      withKeywords(tag, {
        ...SENSITIVITIES[sensitivity],
        co: usage === 'search' ? usage : undefined,
        ka: ignore === undefined ? undefined : ignore ? 'shifted' : 'noignore',
      }),
    );
    this.#settings = {
      locale,
      usage,
      sensitivity,
      ignorePunctuation: binding.ignoresPunctuation(collator),
      collation: (usage === 'sort' && keywords.co) || 'default',
      numeric: keywords.kn === 'true',
      caseFirst: binding.caseFirst(collator),
    };
    const { compare } = binding;
    /** @type {(a: unknown, b: unknown) => number} */
    this.#compare = (a, b) => compare(collator, `${a}`, `${b}`);
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  get compare() {
    return this.#compare;
  }
}

module.exports = { Collator };
