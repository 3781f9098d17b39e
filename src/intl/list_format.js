'use strict';

const { chooseLocale } = require('./available');
const { OptionReader, PARTS, TEXT, WIDTHS } = require('./options');
const { getCanonicalLocales } = require('./tags');
const binding = require('./text_binding');

const TYPES = ['conjunction', 'disjunction', 'unit'];

/**
 * @template {import('./parts').Form} F
 * @param {object} formatter
 * @param {Iterable<unknown>} list
 * @param {F} form
 */
function formatList(formatter, list = [], form) {
  const items = [];
  for (const item of list) {
    if (typeof item !== 'string') {
      throw new TypeError(`Iterable yielded ${String(item)} which is not a string`);
    }
    items.push(item);
  }
  const lengths = Int32Array.from(items, (item) => item.length);
  return binding.formatList(formatter, items.join(''), lengths, form);
}

class ListFormat {
  #settings;
  #formatter;

  /**
   * @param {unknown} [locales]
   * @param {unknown} [options]
   */
  constructor(locales = undefined, options = undefined) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.ListFormat', options, true);
    read.matcher();
    const { locale } = chooseLocale('general', requested);
    const type = read.choice('type', TYPES);
    const style = read.choice('style', WIDTHS);
    this.#settings = { locale, type, style };
    this.#formatter = binding.openList(locale, TYPES.indexOf(type), WIDTHS.indexOf(style));
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /** @param {Iterable<unknown>} list */
  format(list) {
    return formatList(this.#formatter, list, TEXT);
  }

  /** @param {Iterable<unknown>} list */
  formatToParts(list) {
    return formatList(this.#formatter, list, PARTS);
  }
}

module.exports = { ListFormat };
