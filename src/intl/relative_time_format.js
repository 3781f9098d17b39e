'use strict';

const { chooseLocale } = require('./available');
const { numberingSystem } = require('./number_binding');
const { OptionReader, PARTS, TEXT, WIDTHS } = require('./options');
const { getCanonicalLocales } = require('./tags');
const binding = require('./text_binding');

const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'];

/**
 * @param {string} method
 * @param {any} value
 * @param {unknown} givenUnit
 */
function readAmount(method, value, givenUnit) {
  const number = +value;
  const name = `${givenUnit}`;
  const owner = `Intl.RelativeTimeFormat.prototype.${method}`;
  if (!Number.isFinite(number))
    throw new RangeError(`Value need to be finite number for ${owner}()`);
  const unit = UNITS.indexOf(name.replace(/s$/, ''));
  if (unit < 0) throw new RangeError(`Invalid unit argument for ${owner}() '${name}'`);
  return [number, unit];
}

class RelativeTimeFormat {
  #settings;
  #formatter;
  #numeric;

  /**
   * @param {unknown} [locales]
   * @param {unknown} [options]
   */
  constructor(locales = undefined, options = undefined) {
    const requested = getCanonicalLocales(locales);
    const read = new OptionReader('Intl.RelativeTimeFormat', options);
    read.matcher();
    const { locale, tag } = chooseLocale('general', requested, {
      nu: read.keyword('numberingSystem'),
    });
    const style = read.choice('style', WIDTHS);
    const numeric = read.choice('numeric', ['always', 'auto']);
    this.#settings = { locale, style, numeric, numberingSystem: numberingSystem(tag) };
    this.#formatter = binding.openRelative(tag, WIDTHS.indexOf(style));
    this.#numeric = numeric === 'always';
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /**
   * @param {unknown} value
   * @param {unknown} unit
   */
  format(value, unit) {
    const [number, index] = readAmount('format', value, unit);
    return binding.formatRelative(this.#formatter, number, index, this.#numeric, TEXT);
  }

  /**
   * @param {unknown} value
   * @param {unknown} unit
   */
  formatToParts(value, unit) {
    const [number, index] = readAmount('formatToParts', value, unit);
    const parts = binding.formatRelative(this.#formatter, number, index, this.#numeric, PARTS);
    return parts.map((part) => (part.type === 'literal' ? part : { ...part, unit: UNITS[index] }));
  }
}

module.exports = { RelativeTimeFormat };
